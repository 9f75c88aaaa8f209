package io.mrspec.core.expression;

import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes an expression for people to read. */
final class SqlText {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.]*");
  private static final Set<String> WORDS = Set.of("and", "or", "not", "in", "like");

  private SqlText() {}

  static String of(Expression expression) {
    if (expression.isLeaf()) {
      return expression
          .asColumn()
          .map(column -> name(column.name()))
          .orElseGet(() -> constant(expression));
    }
    Operation operation = expression.operation();
    List<String> parts = new ArrayList<>();
    for (Expression argument : expression.arguments()) {
      boolean needsBrackets =
          isOperator(operation) && !argument.isLeaf() && isOperator(argument.operation());
      parts.add(needsBrackets ? "(" + of(argument) + ")" : of(argument));
    }
    String sql = operation.sql();
    if (operation instanceof Cast cast) {
      return cast.around(parts.get(0));
    } else if (operation == Choice.CASE) {
      return choice(parts);
    } else if (operation == Comparison.IN) {
      return parts.get(0) + " in (" + String.join(", ", parts.subList(1, parts.size())) + ")";
    } else if (!isOperator(operation)) {
      return sql + "(" + String.join(", ", parts) + ")";
    } else if (parts.size() == 1) {
      return sql.startsWith("is ") ? parts.get(0) + " " + sql : sql + " " + parts.get(0);
    } else if (sql.equals("like") && parts.size() == 3) {
      return parts.get(0) + " like " + parts.get(1) + " escape " + parts.get(2);
    }
    return String.join(" " + sql + " ", parts);
  }

  static String name(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  static boolean isOperator(Operation operation) {
    return !(operation instanceof Cast)
        && (WORDS.contains(operation.sql()) || !PLAIN_NAME.matcher(operation.sql()).matches());
  }

  private static String constant(Expression constant) {
    Object value = constant.value();
    return switch (value == null ? Column.Type.BOOLEAN : constant.type()) {
      case TEXT -> "'" + String.valueOf(value).replace("'", "''") + "'";
      case DATE, TIMESTAMP -> constant.type() + " '" + value + "'";
      default ->
          value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    };
  }

  private static String choice(List<String> parts) {
    StringBuilder text = new StringBuilder("case");
    for (int at = 0; at + 1 < parts.size(); at += 2) {
      text.append(" when ").append(parts.get(at)).append(" then ").append(parts.get(at + 1));
    }
    return text + " else " + parts.get(parts.size() - 1) + " end";
  }
}
