package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.internal.hash.DistinctValues;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Another aggregate, which is given each value once. */
final class Distinct implements ListSummary {
  record Kind(AggregateKind inner) implements AggregateKind {
    @Override
    public ColumnAggregate start(Column input, long budget) {
      ColumnAggregate aggregate = inner.start(input, budget / 2);
      return new ListAggregate(
          aggregate instanceof ListAggregate listed
              ? new Distinct(listed.summary, budget / 2)
              : new Distinct(new Folded(aggregate, input), budget),
          budget);
    }
  }

  private static final int SHORT_LIST = 64;

  /** After a list in which values hardly repeat, so many are shuffled as they are. */
  private static final int RESTED_LISTS = 32;

  private final ListSummary inner;
  private final long budget;
  private @Nullable DistinctValues values;
  private int resting;

  private Distinct(ListSummary inner, long budget) {
    this.inner = inner;
    this.budget = budget;
  }

  @Override
  public void add(Bytes list) throws IOException {
    values().add(list, inner);
  }

  @Override
  public void finish(Vector result, int row) throws IOException {
    values().finish(inner);
    inner.finish(result, row);
  }

  @Override
  public void shorten(Bytes list, Bytes out) throws IOException {
    if (list.length() <= SHORT_LIST || resting-- > 0) {
      out.append(list);
      return;
    }
    int start = out.to();
    values().add(list, out::append);
    values().finish(out::append);
    resting = 4L * (out.to() - start) > 3L * list.length() ? RESTED_LISTS : 0;
  }

  private DistinctValues values() {
    if (values == null) {
      values = new DistinctValues(budget);
    }
    return values;
  }
}
