package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.internal.batch.ValueList;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import java.util.List;

/** Adds the values of lists to the one state of an aggregate of slots. */
final class Folded implements ListSummary {
  private static final int[] ONE_GROUP = new int[Batch.CAPACITY];

  private final ColumnAggregate aggregate;
  private final Column input;
  private final Row row;
  private final Vector column;
  private final Numbers state;
  private final ValueList values = new ValueList();
  private final TupleReader reader = new TupleReader();
  private final Bytes value = new Bytes(0);

  Folded(ColumnAggregate aggregate, Column input) {
    // A list has no missing values, so none need be read to be counted.
    this.aggregate =
        aggregate instanceof ColumnAggregate.Count ? new ColumnAggregate.Count(true) : aggregate;
    this.input = input;
    row = new Row(new Batch(List.of(input), Batch.CAPACITY));
    column = row.vectorOf(input);
    state = new Numbers(aggregate.slots());
  }

  @Override
  public void add(Bytes list) {
    byte[] bytes = values.start(list);
    for (int count; (count = values.next()) > 0; ) {
      if (!(aggregate instanceof ColumnAggregate.Count)) {
        read(bytes, count);
      }
      aggregate.addAll(state, new ColumnAggregate.Rows(row, input, ONE_GROUP, 0, 0, count));
    }
  }

  @Override
  public void finish(Vector result, int resultRow) {
    aggregate.finish(state, 0, result, resultRow);
    state.clear(aggregate.slots());
  }

  private void read(byte[] bytes, int count) {
    column.clear(count);
    for (int index = 0; index < count; index++) {
      value.view(bytes, values.from[index], values.to[index]);
      if (column instanceof Texts texts) {
        texts.set(index, value);
        continue;
      }
      reader.start(value).next();
      if (column instanceof Floats floats) {
        floats.values[index] = reader.real();
      } else {
        ((Numbers) column).set(index, reader.number);
      }
    }
  }
}
