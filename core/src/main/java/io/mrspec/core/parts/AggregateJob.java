package io.mrspec.core.parts;

import io.mrspec.core.expression.AggregateCall;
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

/** An aggregation's key and states. */
final class AggregateJob implements TableJob {
  final Grouping grouping;
  final Computation finishing = new Computation("result");
  final List<Column> written;
  final List<Column> states = new ArrayList<>();
  private final Computation mapped = new Computation("mapped");
  private final List<Column> group;

  AggregateJob(TableInput input) {
    AggregateRows.Settings settings = input.options(AggregateRows.Settings.class);
    grouping = grouping(input.scope(), settings);
    TableJob.where(input.scope().withAliases(grouping.by()), settings.where())
        .ifPresent(mapped::require);
    group = mapped.columnsOf(grouping.by());
    grouping.calls().forEach(call -> states.add(stateOf(call).named(call.result().name())));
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

  private Schema schemaBy(List<Column> by) {
    return Schema.by(by).aggregating(states.toArray(Column[]::new));
  }

  private Column stateOf(AggregateCall call) {
    if (call.argument().isEmpty()) {
      return Aggregates.count();
    }
    Column input = mapped.columnOf(call.argument().get());
    Column state =
        switch (call.kind()) {
          case COUNT -> Aggregates.count(input);
          case SUM -> Aggregates.sum(input);
          case AVG -> Aggregates.mean(input);
          case MIN -> Aggregates.min(input);
          case MAX -> Aggregates.max(input);
          case MEDIAN -> Aggregates.median(input);
          case STDDEV -> Aggregates.deviation(input);
          case INSTALLED -> Aggregates.of("", call.installed().orElseThrow(), input);
        };
    return call.isDistinct() ? Aggregates.distinct(state) : state;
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
