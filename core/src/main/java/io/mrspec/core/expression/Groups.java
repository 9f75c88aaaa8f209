package io.mrspec.core.expression;

import io.mrspec.core.expression.AggregateCall.Kind;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Makes a {@link Grouping}. A value is first typed over the input's columns and the aggregates'
 * results. Then each part of it that is an item of {@code by} becomes that item's column.
 */
final class Groups {
  private final Scope rows;
  private final List<Item> by;
  private final ItemNames aliases;
  private final Map<List<Object>, AggregateCall> calls = new LinkedHashMap<>();

  /** What each item of {@code by} and each result is, once the rows are grouped. */
  private final Map<Expression, Expression> grouped = new HashMap<>();

  private final Set<String> resultNames = new HashSet<>();

  Groups(Scope input, List<Item> by) {
    this.rows = input.withAliases(by);
    this.by = by;
    this.aliases = new ItemNames(by);
    by.forEach(item -> grouped.putIfAbsent(item.expression(), Expression.of(item.column())));
  }

  /** Names the parameter in a mistake. */
  static <T> T in(String parameter, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (ExpressionException e) {
      throw e.after(parameter + ": ");
    }
  }

  static Optional<Kind> kindOf(String name, Functions functions) {
    if (functions.has(name)) {
      return functions.aggregate(name).map(installed -> Kind.INSTALLED);
    }
    return Optional.ofNullable(
        switch (name) {
          case "count" -> Kind.COUNT;
          case "sum" -> Kind.SUM;
          case "avg", "mean" -> Kind.AVG;
          case "min" -> Kind.MIN;
          case "max" -> Kind.MAX;
          case "median" -> Kind.MEDIAN;
          case "stddev", "stddev_samp" -> Kind.STDDEV;
          default -> null;
        });
  }

  Grouping read(String values, String having) {
    List<Item> items = in("values", () -> Phrase.listOf(values).stream().map(this::value).toList());
    Optional<Expression> condition =
        having.isBlank()
            ? Optional.empty()
            : Optional.of(in("having", () -> condition(Phrase.one(having))));
    return new Grouping(by, List.copyOf(calls.values()), items, condition);
  }

  private Item value(Phrase phrase) {
    Phrase written = phrase.withoutAlias();
    Syntax syntax = written.parse();
    Expression value = bind(binder -> binder.bind(syntax), written);
    String name = phrase.alias().orElse(written.text());
    aliases.addNew(new Item(name, value, false), phrase.first());
    return new Item(name, overGroups(value, written), false);
  }

  private Expression condition(Phrase phrase) {
    Syntax syntax = phrase.parse();
    return overGroups(bind(binder -> binder.condition(syntax), phrase), phrase);
  }

  /** A name is a column if that makes sense. In {@code sum(v) as v, v > 1} it does not. */
  private Expression bind(Function<Binder, Expression> binding, Phrase phrase) {
    try {
      Expression bound =
          binding.apply(new Binder(rows.functions(), name -> named(name, false), this::aggregate));
      overGroups(bound, phrase);
      return bound;
    } catch (ExpressionException e) {
      return binding.apply(
          new Binder(rows.functions(), name -> named(name, true), this::aggregate));
    }
  }

  private Expression named(Token name, boolean prefersAlias) {
    Optional<Item> column = rows.column(name.value());
    return column
        .filter(found -> !prefersAlias || grouped.containsKey(found.expression()))
        .or(() -> aliases.find(name.value()))
        .or(() -> column)
        .orElseThrow(() -> rows.unknown(name, aliases.items()))
        .expression();
  }

  private Expression overGroups(Expression value, Phrase phrase) {
    Expression known = value.isConstant() ? value : grouped.get(value);
    if (known != null) {
      return known;
    }
    if (value.isLeaf()) {
      String name = value.asColumn().orElseThrow().name();
      Token place =
          phrase.tokens().stream()
              .filter(token -> token.isName(name))
              .findFirst()
              .orElse(phrase.first());
      throw place.mistake(
          "'"
              + name
              + "' has many values in a group; add it to 'by', or use an aggregate such as min("
              + value
              + ")");
    }
    List<Expression> arguments = new ArrayList<>();
    for (Expression argument : value.arguments()) {
      arguments.add(overGroups(argument, phrase));
    }
    return Expression.call(value.operation(), value.type(), arguments);
  }

  private Expression aggregate(Syntax written) {
    boolean isFiltered = written.isOperator("filter");
    Syntax call = isFiltered ? written.arguments().get(0) : written;
    Kind kind =
        kindOf(call.name(), rows.functions())
            .orElseThrow(() -> new ExpressionException("only an aggregate takes 'filter'"));
    Optional<Expression> argument = argumentOf(kind, call);
    if (isFiltered) {
      Expression kept = argument.orElse(Expression.constant(Column.Type.NUMBER, BigDecimal.ONE));
      argument =
          Optional.of(
              BuiltIn.choice(List.of(rows.binder().condition(written.arguments().get(1)), kept)));
    }
    boolean isDistinct =
        call.kind() == Syntax.Kind.DISTINCT_FUNCTION && kind != Kind.MIN && kind != Kind.MAX;
    List<Object> key = List.of(kind == Kind.INSTALLED ? call.name() : kind, isDistinct, argument);
    AggregateCall known = calls.get(key);
    if (known == null) {
      known =
          new AggregateCall(
              kind,
              isDistinct,
              argument,
              rows.functions().aggregate(call.name()),
              newResult(
                  call.name()
                      + (isDistinct ? "(distinct " : "(")
                      + argument.map(Expression::brief).orElse("*")
                      + ")",
                  kind,
                  argument));
      calls.put(key, known);
    }
    Expression result = Expression.of(known.result());
    grouped.put(result, result);
    return result;
  }

  private Optional<Expression> argumentOf(Kind kind, Syntax call) {
    if (kind == Kind.COUNT && call.arguments().isEmpty() && call.kind() == Syntax.Kind.FUNCTION) {
      return Optional.empty();
    }
    if (call.arguments().size() != 1) {
      throw new ExpressionException(
          "'"
              + call.name()
              + "' takes one column or expression"
              + (kind == Kind.MIN || kind == Kind.MAX
                  ? "; least and greatest compare several"
                  : ""));
    }
    Syntax written = call.arguments().get(0);
    if (written.isLeaf(Token.Kind.NUMBER) && rows.column(written.place().value()).isPresent()) {
      throw written
          .place()
          .mistake(
              "this is a number and a column's name; put the column in double quotes, or write the number as (0 + "
                  + written.place().value()
                  + ")");
    }
    Expression argument = rows.binder().bind(written);
    if (kind == Kind.COUNT
        || kind == Kind.MIN
        || kind == Kind.MAX
        || kind == Kind.INSTALLED
        || argument.type() == Column.Type.FLOAT) {
      return Optional.of(argument);
    }
    if (argument.type() != Column.Type.NUMBER && argument.type() != Column.Type.BOOLEAN) {
      throw Signature.misfit("'" + call.name() + "' takes a number or a float", List.of(argument));
    }
    return Optional.of(argument.castTo(Column.Type.NUMBER));
  }

  private Column newResult(String text, Kind kind, Optional<Expression> argument) {
    String name = text;
    while (rows.has(name) || !resultNames.add(name)) {
      name += "'";
    }
    return Column.of(
        name,
        switch (kind) {
          case COUNT, INSTALLED -> Column.Type.NUMBER;
          case AVG, STDDEV -> Column.Type.FLOAT;
          case SUM, MIN, MAX, MEDIAN -> argument.orElseThrow().type();
        });
  }
}
