package io.mrspec.core.row;

import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.internal.batch.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Some rows, as an array for each column. Formats fill it; a plugin sees a {@link Row} of it. */
public final class Batch {
  public static final int CAPACITY = KeyedBatch.CAPACITY;

  private static final int[] ALL_ROWS = new int[CAPACITY];

  static {
    Arrays.setAll(ALL_ROWS, row -> row);
  }

  private final Map<String, Integer> indexes = new HashMap<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Vector> vectors = new ArrayList<>();
  private final int capacity;

  /** A column may be named more than once. */
  public Batch(List<Column> named, int capacity) {
    this.capacity = capacity;
    for (Column column : named) {
      if (indexes.putIfAbsent(column.name(), columns.size()) == null) {
        columns.add(column);
        vectors.add(column.type().newVector(capacity + 1));
      }
      vectorOf(column);
    }
  }

  /** Becomes so many rows, in which every value is missing. */
  public void clear(int size) {
    for (Vector vector : vectors) {
      vector.clear(size);
    }
  }

  /** Of the class that {@link Column.Type#newVector} makes. */
  public Vector vectorOf(Column column) {
    Integer index = indexes.get(column.name());
    if (index == null || columns.get(index).type() != column.type()) {
      throw new IllegalArgumentException("the rows have no " + column + ", only " + columns);
    }
    return vectors.get(index);
  }

  public int capacity() {
    return capacity;
  }

  public Vector[] vectorsOf(List<Column> named) {
    return named.stream().map(this::vectorOf).toArray(Vector[]::new);
  }

  /** Starts a selection of rows as {@code [start, end)}. */
  public static void number(int start, int end, int[] rows) {
    System.arraycopy(ALL_ROWS, start, rows, 0, end - start);
  }

  /** A new selection of every row. */
  public static int[] allRows() {
    return ALL_ROWS.clone();
  }

  public List<Column> columns() {
    return List.copyOf(columns);
  }

  Optional<Column> column(String name) {
    return Optional.ofNullable(indexes.get(name)).map(columns::get);
  }

  /** A row past all others, for a copy of one. */
  int spare() {
    return capacity;
  }

  void copy(int row, int target) {
    for (Vector vector : vectors) {
      vector.copy(target, vector, row);
    }
  }

  /** Moves some rows, whose indexes rise, to the front. */
  public void gather(int[] rows, int count) {
    if (count == 0 || rows[count - 1] == count - 1) {
      return;
    }
    for (Vector vector : vectors) {
      vector.gather(vector, rows, count);
    }
  }
}
