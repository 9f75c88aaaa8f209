package io.mrspec.core.expression;

import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Fits arguments to an operation. A signature reads {@code text, number -> text}. All arguments of
 * type {@code any} are brought to one type, one of type {@code printed} becomes its text, and three
 * dots repeat the last.
 */
final class Signature {
  private static final String ANY = "any";
  private static final String PRINTED = "printed";

  private final List<String> parameters;
  private final boolean repeats;
  private final String result;

  private Signature(String text) {
    String[] sides = text.split(" -> ", -1);
    repeats = sides[0].endsWith("...");
    parameters =
        sides[0].isEmpty() ? List.of() : List.of(sides[0].replace("...", "").split(", ", -1));
    result = sides[1];
  }

  static Expression call(Operation operation, Expression... arguments) {
    return call(operation, List.of(arguments));
  }

  static Expression call(Operation operation, List<Expression> arguments) {
    for (String text : operation.signatures()) {
      Optional<Expression> call = new Signature(text).apply(operation, arguments);
      if (call.isPresent()) {
        return call.get();
      }
    }
    String taken =
        operation.signatures().stream()
            .map(text -> "(" + text.substring(0, text.indexOf(" -> ")).replace(PRINTED, ANY) + ")")
            .collect(Collectors.joining(" or "));
    throw misfit("'" + operation.sql() + "' takes " + taken, arguments);
  }

  /** The same expressions, of the one type that holds them all. */
  static List<Expression> alike(List<Expression> all) {
    Column.Type type = commonType(all);
    List<Expression> cast = new ArrayList<>();
    for (Expression each : all) {
      cast.add(each.castTo(type));
    }
    return cast;
  }

  /** Whether one type becomes another without a cast. */
  static boolean widens(Column.Type from, Column.Type to) {
    return from == to
        || (from == Column.Type.NUMBER && to == Column.Type.FLOAT)
        || (from == Column.Type.DATE && to == Column.Type.TIMESTAMP);
  }

  static ExpressionException misfit(String rule, List<Expression> arguments) {
    String given =
        arguments.stream()
            .limit(6)
            .map(
                each ->
                    each.brief()
                        + " is "
                        + (each.type() == Column.Type.TEXT ? "" : "a ")
                        + each.type())
            .collect(Collectors.joining(" and "));
    boolean hasColumn = arguments.stream().anyMatch(each -> each.asColumn().isPresent());
    return new ExpressionException(
        arguments.isEmpty()
            ? rule + ", but it has no argument"
            : rule
                + ", but "
                + given
                + "; cast(x as TYPE) converts a value"
                + (hasColumn
                    ? ", and -p 'types=COLUMN: TYPE' sets the type of a file's column"
                    : ""));
  }

  private static Column.Type commonType(List<Expression> all) {
    Expression widest = all.get(0);
    for (Expression next : all) {
      if (widest.isUntyped() || (!next.isUntyped() && widens(widest.type(), next.type()))) {
        widest = next;
      } else if (!next.isUntyped() && !widens(next.type(), widest.type())) {
        throw misfit("these must be of one type", List.of(widest, next));
      }
    }
    return widest.type();
  }

  private Optional<Expression> apply(Operation operation, List<Expression> arguments) {
    if (repeats ? arguments.size() < parameters.size() : arguments.size() != parameters.size()) {
      return Optional.empty();
    }
    if (parameters.contains(ANY)) {
      List<Expression> alike = alike(arguments);
      return Optional.of(
          Expression.call(
              operation, result.equals(ANY) ? alike.get(0).type() : typeOf(result), alike));
    }
    List<Expression> cast = new ArrayList<>();
    for (int index = 0; index < arguments.size(); index++) {
      Expression argument = arguments.get(index);
      String parameter = parameters.get(Math.min(index, parameters.size() - 1));
      Column.Type type = typeOf(parameter);
      if (!parameter.equals(PRINTED) && !widens(argument.type(), type) && !reads(argument, type)) {
        return Optional.empty();
      }
      cast.add(argument.castTo(type));
    }
    return Optional.of(Expression.call(operation, typeOf(result), cast));
  }

  private static boolean reads(Expression argument, Column.Type type) {
    return argument.isUntyped()
        && (argument.value() == null || Cast.to(type).lenient().of(argument).value() != null);
  }

  private static Column.Type typeOf(String name) {
    return name.equals(PRINTED)
        ? Column.Type.TEXT
        : Column.Type.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
