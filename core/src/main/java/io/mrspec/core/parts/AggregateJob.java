package io.mrspec.core.parts;

import io.mrspec.core.expression.AggregateCall;
import io.mrspec.core.expression.Expression;
import io.mrspec.core.expression.ExpressionException;
import io.mrspec.core.expression.Grouping;
import io.mrspec.core.expression.Scope;
import io.mrspec.core.row.Aggregates;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * An aggregation's key and states. Most aggregates are a few slots for each group. The others, such
 * as a median, need their values in order, so each such value is one more column of the key, and no
 * group has to fit in memory. With several of these columns a row is written once for each.
 */
final class AggregateJob implements TableJob {
  /**
   * An aggregate that takes its values in order.
   *
   * @param column which of the ordered columns holds them
   * @param counter for a median, the state that counts them
   */
  record Ordered(AggregateCall call, int column, int counter) {}

  /** Which rows count where each is written more than once. */
  static final Column FIRST_COPY = Computation.hidden("first", Column.Type.NUMBER);

  final Grouping grouping;
  final Computation finishing = new Computation("result");
  final List<Column> written;
  final List<Column> states = new ArrayList<>();
  final List<Ordered> ordered = new ArrayList<>();

  /** The key's columns past the group, and those in which their values are worked out. */
  final List<Column> orderedColumns = new ArrayList<>();

  final List<Column> orderedSources = new ArrayList<>();

  /** The columns that only the first copy of a row has. */
  final List<Column> stateInputs = new ArrayList<>(List.of(FIRST_COPY));

  private final Computation mapped = new Computation("mapped");
  private final List<Column> group;

  AggregateJob(TableInput input) {
    AggregateRows.Settings settings = input.options(AggregateRows.Settings.class);
    grouping = grouping(input.scope(), settings);
    TableJob.where(input.scope().withAliases(grouping.by()), settings.where())
        .ifPresent(mapped::require);
    group = mapped.columnsOf(grouping.by());
    List<Expression> inOrder =
        grouping.calls().stream()
            .filter(AggregateJob::needsOrder)
            .map(call -> call.argument().orElseThrow())
            .distinct()
            .toList();
    for (Expression values : inOrder) {
      orderedSources.add(mapped.columnOf(values));
      orderedColumns.add(
          Computation.hidden("ordered" + orderedColumns.size(), values, values.type()));
    }
    grouping.calls().forEach(call -> add(call, inOrder));
    if (states.isEmpty()) {
      // With a state, equal rows are merged as they arrive.
      states.add(Aggregates.count().named("\0rows"));
    }
    grouping.having().ifPresent(finishing::require);
    written =
        Stream.concat(groupColumns().stream(), finishing.columnsOf(grouping.values()).stream())
            .map(Computation::standard)
            .toList();
  }

  @Override
  public Computation mapped() {
    return mapped;
  }

  @Override
  public List<Column> result() {
    return Stream.concat(grouping.by().stream(), grouping.values().stream())
        .map(item -> Computation.standard(item.column()))
        .toList();
  }

  /** A state's slots depend on its argument's type, even where its result's type does not. */
  @Override
  public List<Column> shuffled() {
    List<Column> columns = new ArrayList<>(groupColumns());
    for (AggregateCall call : grouping.calls()) {
      if (call.kind() != AggregateCall.Kind.COUNT || call.isDistinct()) {
        String name = "the argument of " + call.kind().name().toLowerCase(Locale.ROOT);
        columns.add(Column.of(name, call.argument().orElseThrow().type()));
      }
    }
    return columns;
  }

  /** Under the user's names. */
  List<Column> groupColumns() {
    return grouping.by().stream().map(item -> Computation.standard(item.column())).toList();
  }

  Schema mappedSchema() {
    return schemaBy(group);
  }

  Schema schema() {
    return schemaBy(groupColumns());
  }

  /** The column of states for a call, whatever its {@code distinct} says. */
  static Column stateOf(AggregateCall call, Column input) {
    Column state =
        switch (call.kind()) {
          case COUNT -> Aggregates.count(input);
          case SUM -> Aggregates.sum(input);
          case AVG -> Aggregates.mean(input);
          case MIN -> Aggregates.min(input);
          case MAX -> Aggregates.max(input);
          case STDDEV -> Aggregates.deviation(input);
          case INSTALLED -> Aggregates.of("", call.installed().orElseThrow(), input);
          case MEDIAN -> throw new IllegalArgumentException("a median has no state");
        };
    return state.named(call.result().name());
  }

  static boolean isExtreme(AggregateCall call) {
    return call.kind() == AggregateCall.Kind.MIN || call.kind() == AggregateCall.Kind.MAX;
  }

  private Schema schemaBy(List<Column> by) {
    List<Column> key = Stream.concat(by.stream(), orderedColumns.stream()).toList();
    return Schema.ordered(key, by.size(), index -> false)
        .aggregating(states.toArray(Column[]::new));
  }

  private void add(AggregateCall call, List<Expression> inOrder) {
    boolean hasCopies = inOrder.size() > 1;
    if (call.argument().isEmpty()) {
      states.add(
          (hasCopies ? Aggregates.count(FIRST_COPY) : Aggregates.count())
              .named(call.result().name()));
    } else if (needsOrder(call)) {
      int column = inOrder.indexOf(call.argument().get());
      ordered.add(new Ordered(call, column, states.size()));
      if (call.kind() == AggregateCall.Kind.MEDIAN) {
        states.add(Aggregates.count(orderedColumns.get(column)).named("\0count" + states.size()));
      }
    } else {
      Column input =
          hasCopies ? mapped.copyOf(call.argument().get()) : mapped.columnOf(call.argument().get());
      stateInputs.add(input);
      states.add(stateOf(call, input));
    }
  }

  private static boolean needsOrder(AggregateCall call) {
    return isExtreme(call)
        ? call.result().type() == Column.Type.TEXT
        : call.isDistinct() || call.kind() == AggregateCall.Kind.MEDIAN;
  }

  private static Grouping grouping(Scope scope, AggregateRows.Settings settings) {
    String by = settings.by().orElse("");
    String values = settings.values().orElse("");
    try {
      return scope.grouping(by, values, settings.having().orElse(""));
    } catch (ExpressionException e) {
      throw new IllegalArgumentException(
          String.valueOf(e.getMessage()).replaceFirst("^(\\w+): ", "option '$1': "), e);
    }
  }
}
