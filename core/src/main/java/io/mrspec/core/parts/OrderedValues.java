package io.mrspec.core.parts;

import io.mrspec.core.expression.AggregateCall;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Aggregation;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.TupleLayout;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Works out the aggregates that take a group's values in order, in bounded memory. */
final class OrderedValues implements Closeable {
  private static final int MOST_BYTES = 1 << 20;
  private static final int[] ONE_GROUP = new int[Batch.CAPACITY];

  private final Batch values;
  private final Row row;
  private final TupleLayout layout;
  private final Aggregation ofDistinct;
  private final Vector[] distinctResults;
  private final List<Extreme> extremes = new ArrayList<>();
  private final List<Median> medians = new ArrayList<>();
  private final Bytes previous = new Bytes();
  private boolean isFirst = true;
  private int size;
  private long bytes;

  /**
   * @param states the group's, into which each record is merged before it is added here
   */
  OrderedValues(AggregateJob job, Aggregation states, Batch results) {
    values = new Batch(job.orderedColumns, Batch.CAPACITY);
    values.clear(Batch.CAPACITY);
    row = new Row(values);
    layout = TupleLayout.of(values, job.orderedColumns);
    List<Column> distinct = new ArrayList<>();
    for (AggregateJob.Ordered each : job.ordered) {
      Column column = job.orderedColumns.get(each.column());
      Vector result = results.vectorOf(each.call().result());
      if (each.call().kind() == AggregateCall.Kind.MEDIAN) {
        medians.add(new Median(each, job.orderedColumns, states, result));
      } else if (AggregateJob.isExtreme(each.call())) {
        extremes.add(
            new Extreme(each.call().kind(), (Texts) values.vectorOf(column), (Texts) result));
      } else {
        distinct.add(AggregateJob.stateOf(each.call(), column));
      }
    }
    ofDistinct = new Aggregation(distinct, 1);
    distinctResults = results.vectorsOf(distinct);
  }

  /** Takes the cells of a key that follow its group's. */
  void add(Bytes cells) throws IOException {
    boolean isNew = isFirst || !cells.sameAs(previous);
    isFirst = false;
    for (int index = 0; index < medians.size(); index++) {
      medians.get(index).add(cells, isNew);
    }
    if (isNew) {
      previous.clear().append(cells);
    }
    if (isNew && distinctResults.length + extremes.size() > 0) {
      layout.read(cells, size++);
      bytes += cells.length();
      if (size == Batch.CAPACITY || bytes > MOST_BYTES) {
        takeValues();
      }
    }
  }

  /** Puts the group's results in a row, and is then ready for the next group. */
  void finish(int resultRow) throws IOException {
    takeValues();
    ofDistinct.finish(distinctResults, resultRow);
    ofDistinct.clear(1);
    extremes.forEach(extreme -> extreme.finish(resultRow));
    for (Median median : medians) {
      median.finish(resultRow);
    }
    isFirst = true;
  }

  @Override
  public void close() throws IOException {
    for (Median median : medians) {
      median.close();
    }
  }

  private void takeValues() {
    ofDistinct.addAll(row, ONE_GROUP, 0, size);
    extremes.forEach(extreme -> extreme.take(size));
    values.clear(size);
    size = 0;
    bytes = 0;
  }

  /** The first or the last text. */
  private static final class Extreme {
    private final boolean takesLast;
    private final Texts values;
    private final Texts result;
    private final Bytes held = new Bytes();
    private final Bytes text = new Bytes(0);
    private boolean hasValue;

    Extreme(AggregateCall.Kind kind, Texts values, Texts result) {
      takesLast = kind == AggregateCall.Kind.MAX;
      this.values = values;
      this.result = result;
    }

    void take(int count) {
      for (int index = 0; index < count && (takesLast || !hasValue); index++) {
        if (!values.isMissing(index)) {
          held.clear().append(values.get(index, text));
          hasValue = true;
        }
      }
    }

    void finish(int resultRow) {
      if (hasValue) {
        result.set(resultRow, held);
      }
      hasValue = false;
    }
  }
}
