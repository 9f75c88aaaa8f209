package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.RankedValues;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.math.BigDecimal;

/** The middle one of some numbers or floats, or the mean of the middle two. */
final class Median implements ListSummary {
  record Kind() implements AggregateKind {
    @Override
    public ColumnAggregate start(Column input, long budget) {
      return new ListAggregate(new Median(input.type() == Column.Type.FLOAT, budget), budget);
    }
  }

  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final RankedValues values;
  private final TupleReader lower = new TupleReader();
  private final TupleReader upper = new TupleReader();

  private Median(boolean areFloats, long budget) {
    values = new RankedValues(areFloats, budget);
  }

  @Override
  public void add(Bytes list) throws IOException {
    values.add(list);
  }

  @Override
  public void finish(Vector result, int row) throws IOException {
    long count = values.count();
    if (count > 0) {
      Bytes middle = values.at((count - 1) / 2);
      lower.start(middle).next();
      upper.start(count % 2 == 1 ? middle : values.at(count / 2)).next();
      setMean(result, row);
    }
    values.clear();
  }

  private void setMean(Vector result, int row) {
    if (result instanceof Floats floats) {
      double mean = (lower.real() + upper.real()) / 2;
      floats.values[row] = Double.isInfinite(mean) ? lower.real() / 2 + upper.real() / 2 : mean;
    } else {
      BigDecimal sum = lower.number.toBigDecimal().add(upper.number.toBigDecimal());
      ((Numbers) result).set(row, sum.multiply(HALF));
    }
  }
}
