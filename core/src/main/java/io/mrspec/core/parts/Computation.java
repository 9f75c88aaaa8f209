package io.mrspec.core.parts;

import io.mrspec.core.expression.Expression;
import io.mrspec.core.expression.Item;
import io.mrspec.core.expression.Step;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RecordCells;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a job works out for each row of a batch: conditions that it must meet, then some columns.
 */
final class Computation {
  private final String name;
  private final List<Expression> conditions = new ArrayList<>();
  private final Map<Column, Expression> computed = new LinkedHashMap<>();
  private final Map<String, Column> inputs = new LinkedHashMap<>();

  /** Computations on one batch need different names. */
  Computation(String name) {
    this.name = name;
  }

  /** A column whose name no input has. */
  static Column hidden(String name, Column.Type type) {
    return Column.of("\0" + name, type);
  }

  /** The same, which a preview shows as the expression that it holds. */
  static Column hidden(String name, Expression shownAs, Column.Type type) {
    return hidden(name + RecordCells.LABEL + shownAs, type);
  }

  /** The same column, whose numbers are written in the standard form. */
  static Column standard(Column column) {
    return Column.of(column.name(), column.type());
  }

  void require(Expression condition) {
    conditions.add(read(condition));
  }

  /** The column that will hold an expression's values. */
  Column columnOf(Expression expression) {
    return read(expression)
        .asColumn()
        .or(
            () ->
                computed.keySet().stream()
                    .filter(each -> expression.equals(computed.get(each)))
                    .findFirst())
        .orElseGet(() -> copyOf(expression));
  }

  List<Column> columnsOf(List<Item> items) {
    return items.stream().map(item -> columnOf(item.expression())).toList();
  }

  private Column copyOf(Expression expression) {
    Column column = hidden(name + computed.size(), expression.type());
    computed.put(column, read(expression));
    return column;
  }

  List<Column> inputs() {
    return List.copyOf(inputs.values());
  }

  /** All that a batch must have for it. */
  List<Column> columns() {
    return Stream.concat(inputs.values().stream(), computed.keySet().stream()).toList();
  }

  Step bind(Batch batch, Step.Failures failures) {
    List<Step> steps = new ArrayList<>();
    conditions.forEach(condition -> steps.add(condition.filtering(batch, failures)));
    computed.forEach(
        (column, expression) -> steps.add(expression.filling(batch, column, failures)));
    Step[] inOrder = steps.toArray(Step[]::new);
    return (rows, count) -> {
      int left = count;
      for (int index = 0; index < inOrder.length && left > 0; index++) {
        left = inOrder[index].apply(rows, left);
      }
      return left;
    };
  }

  private Expression read(Expression expression) {
    expression.columns().forEach(column -> inputs.putIfAbsent(column.name(), column));
    return expression;
  }
}
