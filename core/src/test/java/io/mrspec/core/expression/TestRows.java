package io.mrspec.core.expression;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.CellPrinter;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of boxed values, on which expressions are evaluated in batches of a few. */
record TestRows(List<Column> columns, List<List<Object>> rows) {
  private static final int BATCH = 7;

  /** Why a row has no value. */
  record Failure(String reason) {}

  static TestRows of(Column column, Object... values) {
    return new TestRows(
        List.of(column),
        Stream.of(values).map(each -> Arrays.asList(new Object[] {each})).toList());
  }

  Scope scope() {
    return Scope.of(columns, Functions.BUILT_IN);
  }

  /** Each row's value as text: "null" if it is missing, and after "failed: " why it failed. */
  List<String> printed(String text) {
    return printed(scope().items(text).get(0).expression());
  }

  List<String> printed(Expression expression) {
    Column column = Column.of("", expression.type());
    List<String> printed = new ArrayList<>();
    for (Object value : values(expression)) {
      if (value instanceof Failure failure) {
        printed.add("failed: " + failure.reason());
      } else {
        var vector = column.type().newVector(1);
        Bytes text = new Bytes();
        Boxing.set(column.type(), vector, 0, value);
        new CellPrinter(column, vector).print(0, text);
        printed.add(value == null ? "null" : text.toString());
      }
    }
    return printed;
  }

  List<Object> values(Expression expression) {
    Column result = Column.of("the result", expression.type());
    Batch batch = new Batch(Stream.concat(columns.stream(), Stream.of(result)).toList(), BATCH);
    Object[] values = new Object[rows.size()];
    int[] first = {0};
    Step step =
        expression.filling(
            batch, result, (row, reason) -> values[first[0] + row] = new Failure(reason));
    for (; first[0] < rows.size(); first[0] += BATCH) {
      int[] selected = load(batch, first[0]);
      int left = step.apply(selected, selected.length);
      for (int row : Arrays.copyOf(selected, left)) {
        values[first[0] + row] = Boxing.get(result.type(), batch.vectorOf(result), row);
      }
    }
    return Arrays.asList(values);
  }

  /** The indexes of the rows that a condition keeps. Those that fail are added to a list. */
  List<Integer> kept(Expression condition, List<Integer> failed) {
    Batch batch = new Batch(columns, BATCH);
    List<Integer> kept = new ArrayList<>();
    int[] first = {0};
    Step step = condition.filtering(batch, (row, reason) -> failed.add(first[0] + row));
    for (; first[0] < rows.size(); first[0] += BATCH) {
      int[] selected = load(batch, first[0]);
      int left = step.apply(selected, selected.length);
      Arrays.stream(selected, 0, left).forEach(row -> kept.add(first[0] + row));
    }
    return kept;
  }

  private int[] load(Batch batch, int first) {
    int size = Math.min(BATCH, rows.size() - first);
    batch.clear(size);
    for (int row = 0; row < size; row++) {
      for (int index = 0; index < columns.size(); index++) {
        Column column = columns.get(index);
        Boxing.set(column.type(), batch.vectorOf(column), row, rows.get(first + row).get(index));
      }
    }
    return IntStream.range(0, size).toArray();
  }
}
