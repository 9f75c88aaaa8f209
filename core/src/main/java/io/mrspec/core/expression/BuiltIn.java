package io.mrspec.core.expression;

import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The operators and functions by name, and those that are only a way to write others. */
final class BuiltIn {
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "!=", "<>",
          "substring", "substr",
          "ceiling", "ceil",
          "ifnull", "coalesce",
          "pow", "power",
          "len", "length",
          "datediff", "date_diff",
          "dow", "dayofweek",
          "doy", "dayofyear");
  private static final List<String> OTHER_NAMES =
      List.of("cast", "try_cast", "concat", "if", "extract", "date_part");
  private static final Map<String, Operation> OPERATIONS = new HashMap<>();

  static {
    for (Operation[] family :
        new Operation[][] {
          Arithmetic.values(), Comparison.values(), Logic.values(), Choice.values(),
              NumberFunction.values(),
          TextFunction.values(), TextSearch.values(), RegexFunction.values(), TimePart.values(),
              TimeFunction.values()
        }) {
      for (Operation operation : family) {
        OPERATIONS.put(operation.sql(), operation);
      }
    }
  }

  private BuiltIn() {}

  /** Of the functions and aggregates. */
  static List<String> names() {
    return Stream.of(
            OPERATIONS.values().stream().filter(BuiltIn::isFunction).map(Operation::sql),
            OTHER_NAMES.stream(),
            Stream.of(AggregateCall.Kind.values())
                .filter(kind -> kind != AggregateCall.Kind.INSTALLED)
                .map(kind -> kind.name().toLowerCase(Locale.ROOT)))
        .flatMap(names -> names)
        .sorted()
        .toList();
  }

  static Optional<Expression> function(String name, List<Expression> arguments) {
    if (name.equals("concat") && !arguments.isEmpty()) {
      List<Expression> texts = new ArrayList<>();
      for (Expression part : arguments) {
        texts.add(
            Signature.call(Choice.COALESCE, part.castTo(Column.Type.TEXT), Expression.untyped("")));
      }
      return Optional.of(Signature.call(TextFunction.JOIN, texts));
    }
    if (name.equals("if") && arguments.size() == 3) {
      return Optional.of(choice(arguments));
    }
    if (name.equals("date_part")
        && arguments.size() == 2
        && arguments.get(0).value() instanceof String part) {
      return Optional.of(partOf(part, arguments.get(1)));
    }
    if (OTHER_NAMES.contains(name)) {
      throw new ExpressionException(
          "write it as one of cast(x as TYPE), try_cast(x as TYPE), concat(x, ...), if(condition, x, y), extract(year from x) and date_part('year', x)");
    }
    return named(name).filter(BuiltIn::isFunction).map(found -> Signature.call(found, arguments));
  }

  static Expression operator(String name, List<Expression> operands) {
    Expression first = operands.get(0);
    List<Expression> rest = operands.subList(1, operands.size());
    return switch (name) {
      case "+", "-" ->
          Signature.call(
              name.equals("+") ? Arithmetic.ADD : Arithmetic.SUBTRACT,
              rest.isEmpty()
                  ? List.of(Expression.constant(Column.Type.NUMBER, BigDecimal.ZERO), first)
                  : operands);
      case "is true", "is false" ->
          Signature.call(
              Logic.NOT,
              Signature.call(
                  Comparison.DISTINCT,
                  condition(first),
                  Expression.constant(Column.Type.BOOLEAN, name.equals("is true"))));
      case "between" -> {
        List<Expression> alike = Signature.alike(operands);
        yield Signature.call(
            Logic.AND,
            Signature.call(Comparison.AT_LEAST, alike.get(0), alike.get(1)),
            Signature.call(Comparison.AT_MOST, alike.get(0), alike.get(2)));
      }
      case "in" -> membership(Signature.alike(operands));
      case "ilike" ->
          Signature.call(
              TextSearch.LIKE,
              operands.stream().map(each -> Signature.call(TextFunction.LOWER, each)).toList());
      case "case" -> choice(operands);
      case "case of" -> {
        List<Expression> parts = new ArrayList<>(rest);
        for (int at = 0; at + 1 < parts.size(); at += 2) {
          parts.set(at, Signature.call(Comparison.EQUAL, first, parts.get(at)));
        }
        yield choice(parts);
      }
      default ->
          Signature.call(
              named(name)
                  .orElseThrow(() -> new ExpressionException("unknown operator '" + name + "'")),
              operands);
    };
  }

  static Expression condition(Expression expression) {
    if (expression.type() != Column.Type.BOOLEAN && !expression.isUntyped()) {
      throw new ExpressionException(
          expression.brief()
              + " is of type "
              + expression.type()
              + ", and no condition; compare it with something");
    }
    return expression.castTo(Column.Type.BOOLEAN);
  }

  static Expression partOf(String part, Expression time) {
    return named(part.toLowerCase(Locale.ROOT))
        .filter(found -> found instanceof TimePart || found == TimeFunction.EPOCH)
        .map(found -> Signature.call(found, time))
        .orElseThrow(
            () ->
                new ExpressionException(
                    "unknown part '"
                        + part
                        + "'; choose from epoch, "
                        + String.join(
                            ", ", Stream.of(TimePart.values()).map(TimePart::sql).toList())));
  }

  /** Of conditions and results in turn, and perhaps a last result for all other rows. */
  static Expression choice(List<Expression> written) {
    List<Expression> results = new ArrayList<>();
    for (int at = 1; at < written.size(); at += 2) {
      results.add(written.get(at));
    }
    results.add(
        written.size() % 2 == 1 ? written.get(written.size() - 1) : Expression.untyped(null));
    results = Signature.alike(results);
    List<Expression> parts = new ArrayList<>();
    for (int branch = 0; branch + 1 < results.size(); branch++) {
      parts.add(condition(written.get(2 * branch)));
      parts.add(results.get(branch));
    }
    parts.add(results.get(results.size() - 1));
    return Expression.call(Choice.CASE, results.get(0).type(), parts);
  }

  private static Expression membership(List<Expression> operands) {
    List<Expression> list = operands.subList(1, operands.size());
    if (list.size() != 1 && list.stream().allMatch(Expression::isConstant)) {
      return Signature.call(Comparison.IN, operands);
    }
    List<Expression> tests =
        list.stream().map(each -> Signature.call(Comparison.EQUAL, operands.get(0), each)).toList();
    return tests.size() == 1 ? tests.get(0) : Signature.call(Logic.OR, tests);
  }

  private static Optional<Operation> named(String name) {
    return Optional.ofNullable(OPERATIONS.get(SYNONYMS.getOrDefault(name, name)));
  }

  private static boolean isFunction(Operation operation) {
    return operation != Choice.CASE && !SqlText.isOperator(operation);
  }
}
