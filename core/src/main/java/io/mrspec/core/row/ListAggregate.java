package io.mrspec.core.row;

import io.mrspec.core.internal.batch.GroupLists;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * An aggregate that no few slots can hold, such as a median. In a map task a group's state is a
 * list of its values, which is shuffled in pieces. A reducer shows each piece to a {@link
 * ListSummary}.
 */
final class ListAggregate implements ColumnAggregate {
  final ListSummary summary;
  final GroupLists lists;

  /** The values that are to be appended next. */
  private final Bytes list = new Bytes();

  ListAggregate(ListSummary summary, long budget) {
    this.summary = summary;
    lists = new GroupLists(budget);
  }

  @Override
  public int numberSlots() {
    return 0;
  }

  @Override
  public void addAll(Numbers states, Rows rows) {
    lists.addAll(
        states.packed(), rows.places(), rows.offset(), rows.values(), rows.start(), rows.end());
  }

  /** Appends a state as a cell. */
  void append(long state, Bytes out) {
    int start = TupleBytes.startList(out);
    lists.appendTo(state, list);
    try {
      summary.shorten(list, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    TupleBytes.endList(start, out);
    list.clear();
  }

  /**
   * In a combiner: keeps such a cell's list for the next {@link #append}, and returns their size.
   */
  int gather(Bytes shuffled) {
    return list.append(shuffled).length();
  }

  /** Takes such a cell's list for the one group that is being merged. */
  void take(Bytes shuffled) {
    try {
      summary.add(shuffled);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Its lists have been taken as they were read. */
  @Override
  public void merge(Numbers states, int at, Numbers others, int otherAt) {}

  @Override
  public void finish(Numbers states, int at, Vector result, int row) {
    try {
      summary.finish(result, row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
