package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;
import java.util.Arrays;

/** A column of doubles. NaN stands for a missing one, so arithmetic keeps it missing. */
public final class Floats implements Vector {
  public final double[] values;

  public Floats(int capacity) {
    values = new double[capacity];
  }

  @Override
  public void clear(int count) {
    Arrays.fill(values, 0, count, Double.NaN);
  }

  @Override
  public boolean isMissing(int row) {
    return Double.isNaN(values[row]);
  }

  @Override
  public void setMissing(int row) {
    values[row] = Double.NaN;
  }

  @Override
  public void copy(int row, Vector source, int sourceRow) {
    values[row] = ((Floats) source).values[sourceRow];
  }

  @Override
  public void gather(Vector source, int[] rows, int count) {
    double[] from = ((Floats) source).values;
    for (int row = 0; row < count; row++) {
      values[row] = from[rows[row]];
    }
  }

  @Override
  public void appendCell(int row, Bytes out) {
    TupleBytes.appendFloat(values[row], out);
  }
}
