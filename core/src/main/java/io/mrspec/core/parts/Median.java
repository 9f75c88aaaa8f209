package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Spool;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.Aggregation;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.TupleLayout;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;

/**
 * The middle of values that come in order. Their number is known only at the end, so each waits in
 * a spool as {@code [how many there are up to it: 8 bytes][the key's cells]}.
 */
final class Median implements Closeable {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final AggregateJob.Ordered call;
  private final Aggregation states;
  private final Vector result;
  private final Batch middle;
  private final Vector values;
  private final TupleLayout layout;
  private final Spool spool = new Spool();
  private final Bytes record = new Bytes();
  private final Bytes cells = new Bytes(0);
  private long counted;
  private long count;

  Median(AggregateJob.Ordered call, List<Column> columns, Aggregation states, Vector result) {
    this.call = call;
    this.states = states;
    this.result = result;
    middle = new Batch(columns, 2);
    values = middle.vectorOf(columns.get(call.column()));
    layout = TupleLayout.of(middle, columns);
  }

  /** Takes a key's cells, after its states have been merged. */
  void add(Bytes key, boolean isNew) throws IOException {
    long added = states.count(call.counter()) - counted;
    counted += added;
    if (added > 0 && (isNew || !call.call().isDistinct())) {
      count += call.call().isDistinct() ? 1 : added;
      spool.add(record.clear().appendBigEndian(count, Long.BYTES).append(key));
    }
  }

  void finish(int row) throws IOException {
    if (count > 0) {
      readMiddle();
      if (values instanceof Floats floats) {
        double mean = (floats.values[0] + floats.values[1]) / 2;
        ((Floats) result).values[row] =
            Double.isInfinite(mean) ? floats.values[0] / 2 + floats.values[1] / 2 : mean;
      } else {
        Numbers numbers = (Numbers) values;
        ((Numbers) result)
            .set(row, new Decimal().set(numbers.exact(0).add(numbers.exact(1)).multiply(HALF)));
      }
    }
    spool.clear();
    counted = 0;
    count = 0;
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  /** The two are one value if the count is odd. */
  private void readMiddle() throws IOException {
    middle.clear(2);
    spool.rewind();
    long reached = 0;
    for (int half = 0; half < 2; half++) {
      while (reached < (count + 1 + half) / 2 && spool.next(record)) {
        reached = Long.reverseBytes(record.wordAt(0));
      }
      layout.read(cells.view(record.array(), record.from() + Long.BYTES, record.to()), half);
    }
  }
}
