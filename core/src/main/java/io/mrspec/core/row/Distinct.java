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
    public ColumnAggregate start(Column input) {
      ColumnAggregate aggregate = inner.start(input);
      return new ListAggregate(
          new Distinct(
              aggregate instanceof ListAggregate listed
                  ? listed.summary
                  : new Folded(aggregate, input)));
    }
  }

  private static final long LEAST_BUDGET = 4 << 20;
  private static final long MOST_BUDGET = 48 << 20;

  /** Each core may run a task with several of these, beside its buffers. */
  private static final int HEAP_SHARES = 32;

  private static final int SHORT_LIST = 64;

  /** After a list in which values hardly repeat, so many are shuffled as they are. */
  private static final int RESTED_LISTS = 32;

  private final ListSummary inner;
  private @Nullable DistinctValues values;
  private int resting;

  private Distinct(ListSummary inner) {
    this.inner = inner;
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
      Runtime machine = Runtime.getRuntime();
      long share = machine.maxMemory() / machine.availableProcessors() / HEAP_SHARES;
      values = new DistinctValues(Math.max(LEAST_BUDGET, Math.min(MOST_BUDGET, share)));
    }
    return values;
  }
}
