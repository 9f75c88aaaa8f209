package io.mrspec.core.row;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/**
 * All the aggregates of a schema, whose states lie side by side. In a shuffle they are a {@link
 * Tuple} with a cell for each slot.
 */
final class Aggregation {
  private final List<Column> results;
  private final Aggregate[] aggregates;
  private final int[] offsets;
  private final boolean[] holdsNumber;
  private final Numbers slots;
  private final State state;
  private final State other;
  private final Numbers everyRow = new Numbers(Batch.CAPACITY);
  private final TupleReader reader = new TupleReader();
  private final Decimal number = new Decimal();

  /** Has room for so many groups, at places that are multiples of {@link #slotCount}. */
  Aggregation(Schema schema, int groups) {
    results = schema.values();
    aggregates = new Aggregate[results.size()];
    offsets = new int[aggregates.length + 1];
    for (int index = 0; index < aggregates.length; index++) {
      aggregates[index] = requireNonNull(results.get(index).summary()).aggregate();
      offsets[index + 1] = offsets[index] + aggregates[index].slots();
    }
    holdsNumber = new boolean[offsets[aggregates.length]];
    for (int index = 0; index < aggregates.length; index++) {
      Arrays.fill(
          holdsNumber, offsets[index], offsets[index] + aggregates[index].numberSlots(), true);
    }
    slots = new Numbers(groups * holdsNumber.length);
    state = new State(slots);
    other = new State(new Numbers(holdsNumber.length));
    Arrays.fill(everyRow.packed(), Packed.of(1, 0));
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
  }

  /** Adds the rows {@code [start, end)} of a row's batch, each to the group at its place. */
  void addAll(Row row, int[] places, int start, int end) {
    for (int index = 0; index < aggregates.length; index++) {
      Column input = requireNonNull(results.get(index).summary()).input();
      if (aggregates[index] instanceof ColumnAggregate ours) {
        Numbers column = input == null ? everyRow : row.numbersOf(input);
        ours.addAll(slots, places, offsets[index], column, start, end);
      } else {
        addEach(index, row, requireNonNull(input), places, start, end);
      }
    }
  }

  /** Appends the states of the group at a place. */
  void append(int place, Bytes out) {
    for (int slot = 0; slot < holdsNumber.length; slot++) {
      if (slot > 0) {
        out.append(TupleBytes.NEXT_CELL);
      }
      if (holdsNumber[slot]) {
        slots.appendCell(place + slot, out);
      } else {
        OrderedDecimals.append(number.setWhole(slots.packed()[place + slot]), out);
      }
    }
  }

  /** Makes the first group the merger of some tuples of states. */
  void merge(Iterable<?> tuples) {
    clear(1);
    for (Object tuple : tuples) {
      read(((Tuple) tuple).bytes(), other.slots());
      for (int index = 0; index < aggregates.length; index++) {
        aggregates[index].merge(state.moveTo(offsets[index]), other.moveTo(offsets[index]));
      }
    }
  }

  /** Puts the first group's results in the first row of a batch. */
  void finish(Batch batch) {
    for (int index = 0; index < aggregates.length; index++) {
      BigDecimal result = aggregates[index].finish(state.moveTo(offsets[index]));
      if (result != null) {
        ((Numbers) batch.vectorOf(results.get(index))).set(0, number.set(result));
      }
    }
  }

  private void addEach(int index, Row row, Column input, int[] places, int start, int end) {
    for (int next = start; next < end; next++) {
      row.moveTo(next);
      if (!row.isMissing(input)) {
        aggregates[index].add(state.moveTo(places[next] + offsets[index]), row, input);
      }
    }
  }

  private void read(Bytes tuple, Numbers into) {
    into.clear(holdsNumber.length);
    reader.start(tuple);
    for (int slot = 0; slot < holdsNumber.length; slot++) {
      TupleReader.Kind kind = reader.hasNext() ? reader.next() : TupleReader.Kind.TEXT;
      if (kind == TupleReader.Kind.NUMBER && holdsNumber[slot]) {
        into.set(slot, reader.number);
      } else if (kind == TupleReader.Kind.NUMBER) {
        into.packed()[slot] = reader.number.longValueExact();
      } else if (kind != TupleReader.Kind.MISSING) {
        throw new IllegalArgumentException("a record's value is no state of " + results);
      }
    }
  }
}
