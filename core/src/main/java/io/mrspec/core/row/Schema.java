package io.mrspec.core.row;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a job shuffles: a key of columns, and values or aggregates.
 *
 * <pre>{@code
 * Schema.by(STATION).aggregating(min(TEMPERATURE), max(TEMPERATURE))
 * Schema.by(VISITOR).thenBy(TIME).carrying(URL)
 * }</pre>
 */
public final class Schema {
  /** One column of the key. */
  record Order(Column column, boolean isDescending) {
    @Override
    public String toString() {
      return column + (isDescending ? " descending" : "");
    }
  }

  private final int groupSize;
  private final List<Order> key;
  private final List<Column> values;

  private Schema(int groupSize, List<Order> key, List<Column> values) {
    this.groupSize = groupSize;
    this.key = List.copyOf(key);
    this.values = List.copyOf(values);
    List<Column> ordered = key.stream().map(Order::column).toList();
    require(
        ordered.stream().allMatch(column -> column.summary() == null),
        "an aggregate can't be part of the key");
    requireCellsLast(ordered.subList(0, groupSize));
    requireCellsLast(ordered.subList(groupSize, ordered.size()));
    requireCellsLast(values);
    requireOneMeaningOfEachName();
  }

  /** Rows with the same values in these columns are a group. With none, all rows are one. */
  public static Schema by(Column... group) {
    return by(List.of(group));
  }

  public static Schema by(List<Column> group) {
    return new Schema(
        group.size(), group.stream().map(column -> new Order(column, false)).toList(), List.of());
  }

  /** A key of many columns at once, of which the first few are the group's. */
  public static Schema ordered(List<Column> key, int groupSize, IntPredicate isDescending) {
    return new Schema(
        groupSize,
        IntStream.range(0, key.size())
            .mapToObj(
                index -> new Order(key.get(index), index >= groupSize && isDescending.test(index)))
            .toList(),
        List.of());
  }

  /** Orders each group's rows by one more column. Missing values come last. */
  public Schema thenBy(Column column) {
    return with(new Order(column, false));
  }

  public Schema thenByDescending(Column column) {
    require(column.type() != Column.Type.CELLS, column + " can't be descending");
    return with(new Order(column, true));
  }

  /** The reducer also gets these columns of each row. */
  public Schema carrying(Column... columns) {
    require(
        Stream.of(columns).allMatch(column -> column.summary() == null),
        "an aggregate goes in aggregating(), not in carrying()");
    return new Schema(groupSize, key, List.of(columns));
  }

  /** The reducer gets one row for each group, with these columns from {@link Aggregates}. */
  public Schema aggregating(Column... aggregates) {
    require(
        Stream.of(aggregates).allMatch(column -> column.summary() != null),
        "aggregating() takes only columns from Aggregates");
    return new Schema(groupSize, key, List.of(aggregates));
  }

  /** The columns that a reducer sees: those of the key, then the values or aggregates. */
  public List<Column> columns() {
    return Stream.concat(key.stream().map(Order::column), values.stream()).toList();
  }

  /** Such as {@code by [station (text)] then by [day (date) descending] with [t (number)]}. */
  @Override
  public String toString() {
    return "by "
        + key.subList(0, groupSize)
        + " then by "
        + key.subList(groupSize, key.size())
        + " with "
        + values;
  }

  /** The columns that a mapper has to fill. */
  List<Column> mappedColumns() {
    return columns().stream()
        .map(column -> column.summary() == null ? column : column.summary().input())
        .filter(Objects::nonNull)
        .toList();
  }

  int groupSize() {
    return groupSize;
  }

  List<Order> key() {
    return key;
  }

  List<Column> values() {
    return values;
  }

  boolean aggregates() {
    return !values.isEmpty() && values.get(0).summary() != null;
  }

  boolean isKeyedByOneText() {
    return groupSize == 1 && key.size() == 1 && key.get(0).column().type() == Column.Type.TEXT;
  }

  private Schema with(Order order) {
    List<Order> longer = new ArrayList<>(key);
    longer.add(order);
    return new Schema(groupSize, longer, values);
  }

  /** A reducer finds a column by its name, and would get the other's value. */
  private void requireOneMeaningOfEachName() {
    Map<String, Column> named = new HashMap<>();
    for (Column column : columns()) {
      Column.Summary first = named.computeIfAbsent(column.name(), name -> column).summary();
      Column.Summary own = column.summary();
      require(
          first == null ? own == null : first.isSameAs(own),
          "two columns are named '" + column.name() + "'");
    }
  }

  /** Nothing could tell where such a column ends. */
  private static void requireCellsLast(List<Column> columns) {
    for (Column column : columns.subList(0, Math.max(0, columns.size() - 1))) {
      require(column.type() != Column.Type.CELLS, column + " must come last");
    }
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
