package io.mrspec.core.row;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.mrspec.core.internal.batch.GroupLists;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some aggregates, whose states lie side by side. In a shuffle they are a {@link Tuple} with a cell
 * for each slot. It is public for the table pipelines; a plugin needs only {@link Aggregates}.
 */
public final class Aggregation {
  /** A larger slot is most likely a float's bits, and is shuffled as that. */
  private static final long LARGEST_COUNT = 1L << 52;

  private static final int LONG_LIST = 1 << 18;

  /** Each core may run a task, whose lists have this part of its heap beside the buffers. */
  private static final int HEAP_SHARES = 8;

  private static final long LEAST_FOR_ALL_LISTS = 8 << 20;
  private static final long MOST_FOR_ONE_LIST = 48 << 20;

  private final List<Column> results;
  private final ColumnAggregate[] aggregates;
  private final Column[] inputs;
  private final int[] offsets;
  private final boolean[] holdsNumber;
  private final @Nullable ListAggregate[] listOfSlot;
  private final int[] listSlots;
  private final Numbers slots;
  private final Numbers other;
  private final TupleReader reader = new TupleReader();
  private final Decimal number = new Decimal();

  /** Has room for so many groups, at places that are multiples of {@link #slotCount}. */
  public Aggregation(List<Column> results, int groups) {
    this.results = results;
    aggregates = new ColumnAggregate[results.size()];
    inputs = new Column[aggregates.length];
    offsets = new int[aggregates.length + 1];
    long budget = budgetOfEachList(results);
    for (int index = 0; index < aggregates.length; index++) {
      Column.Summary summary = requireNonNull(results.get(index).summary());
      inputs[index] = requireNonNullElse(summary.input(), results.get(index));
      aggregates[index] = summary.aggregate().start(inputs[index], budget);
      offsets[index + 1] = offsets[index] + aggregates[index].slots();
    }
    holdsNumber = new boolean[offsets[aggregates.length]];
    listOfSlot = new ListAggregate[holdsNumber.length];
    for (int index = 0; index < aggregates.length; index++) {
      if (aggregates[index] instanceof ListAggregate listed) {
        listOfSlot[offsets[index]] = listed;
      }
      Arrays.fill(
          holdsNumber, offsets[index], offsets[index] + aggregates[index].numberSlots(), true);
    }
    listSlots =
        IntStream.range(0, listOfSlot.length).filter(slot -> listOfSlot[slot] != null).toArray();
    slots = new Numbers(groups * holdsNumber.length);
    other = new Numbers(holdsNumber.length);
  }

  int slotCount() {
    return holdsNumber.length;
  }

  Numbers slots() {
    return slots;
  }

  /** Makes the first so many groups' states new. */
  void clear(int groups) {
    slots.clear(groups * slotCount());
    for (int slot : listSlots) {
      listsOf(slot).clear();
    }
  }

  /** Whether some states are lists. */
  boolean hasLists() {
    return listSlots.length > 0;
  }

  /** The memory that the lists of all groups take. */
  long listBytes() {
    long bytes = 0;
    for (int slot : listSlots) {
      bytes += listsOf(slot).bytes();
    }
    return bytes;
  }

  /** The first of some rows whose group has a list that should grow no more, or else the end. */
  int firstFull(int[] places, int start, int end) {
    int first = end;
    for (int slot : listSlots) {
      first = GroupLists.firstFull(slots.packed(), places, slot, start, first);
    }
    return first;
  }

  /** Adds the rows {@code [start, end)} of a row's batch, each to the group at its place. */
  void addAll(Row row, int[] places, int start, int end) {
    for (int index = 0; index < aggregates.length; index++) {
      aggregates[index].addAll(
          slots, new ColumnAggregate.Rows(row, inputs[index], places, offsets[index], start, end));
    }
  }

  /** Appends the states of the group at a place. */
  void append(int place, Bytes out) {
    for (int slot = 0; slot < holdsNumber.length; slot++) {
      long bits = slots.packed()[place + slot];
      if (slot > 0) {
        out.append(TupleBytes.NEXT_CELL);
      }
      if (holdsNumber[slot]) {
        slots.appendCell(place + slot, out);
      } else if (listOfSlot[slot] != null) {
        listOfSlot[slot].append(bits, out);
      } else if (bits > -LARGEST_COUNT && bits < LARGEST_COUNT) {
        OrderedDecimals.append(number.set(bits, 0), out);
      } else {
        TupleBytes.appendBits(bits, out);
      }
    }
  }

  /** Makes the first group the merger of some tuples of states. It must then be finished. */
  public void mergeAll(Iterable<?> tuples) {
    merge(tuples.iterator(), false);
  }

  /** Appends the merger of the next tuples: of all, unless their lists grow long. */
  void combine(Iterator<?> tuples, Bytes out) {
    merge(tuples, true);
    append(0, out);
  }

  /** Puts the first group's results in a row, in which they are missing until then. */
  public void finish(Vector[] targets, int row) {
    for (int index = 0; index < aggregates.length; index++) {
      aggregates[index].finish(slots, offsets[index], targets[index], row);
    }
  }

  /** An aggregate of a few slots is its own kind, and needs none. */
  private static long budgetOfEachList(List<Column> results) {
    int lists = 0;
    for (Column result : results) {
      lists += requireNonNull(result.summary()).aggregate() instanceof ColumnAggregate ? 0 : 1;
    }
    Runtime machine = Runtime.getRuntime();
    long share = machine.maxMemory() / machine.availableProcessors() / HEAP_SHARES;
    return Math.min(MOST_FOR_ONE_LIST, Math.max(LEAST_FOR_ALL_LISTS, share) / Math.max(1, lists));
  }

  private GroupLists listsOf(int slot) {
    return requireNonNull(listOfSlot[slot]).lists;
  }

  private void merge(Iterator<?> tuples, boolean keepsLists) {
    clear(1);
    int listBytes = tuples.hasNext() ? read(((Tuple) tuples.next()).bytes(), slots, keepsLists) : 0;
    while (listBytes < LONG_LIST && tuples.hasNext()) {
      other.clear(holdsNumber.length);
      listBytes = read(((Tuple) tuples.next()).bytes(), other, keepsLists);
      for (int index = 0; index < aggregates.length; index++) {
        aggregates[index].merge(slots, offsets[index], other, offsets[index]);
      }
    }
  }

  /** Returns the length of the longest list that is kept. */
  private int read(Bytes tuple, Numbers into, boolean keepsLists) {
    int listBytes = 0;
    reader.start(tuple);
    for (int slot = 0; slot < holdsNumber.length; slot++) {
      TupleReader.Kind kind = reader.hasNext() ? reader.next() : TupleReader.Kind.TEXT;
      if (kind == TupleReader.Kind.NUMBER && holdsNumber[slot]) {
        into.set(slot, reader.number);
      } else if (kind == TupleReader.Kind.NUMBER) {
        into.packed()[slot] = reader.number.longValueExact();
      } else if (kind == TupleReader.Kind.FLOAT && !holdsNumber[slot]) {
        into.packed()[slot] = reader.bits;
      } else if (kind == TupleReader.Kind.LIST && listOfSlot[slot] != null) {
        if (keepsLists) {
          listBytes = Math.max(listBytes, listOfSlot[slot].gather(reader.text));
        } else {
          listOfSlot[slot].take(reader.text);
        }
      } else if (kind == TupleReader.Kind.MISSING) {
        into.packed()[slot] = Packed.MISSING;
      } else {
        throw new IllegalArgumentException("a record's value is no state of " + results);
      }
    }
    return listBytes;
  }
}
