package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.CellPrinter;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Converts to one of our types, or to one of SQL's that holds fewer numbers. */
final class Cast implements Operation {
  static final String NO_INTERVALS =
      "there are no intervals: add days to a date, as in day + 7, or seconds to a time, as in to_timestamp(epoch(time) + 3600)";

  private final String name;
  private final Column.Type type;
  private final @Nullable NumberRange range;
  private final boolean isLenient;

  private Cast(String name, Column.Type type, @Nullable NumberRange range, boolean isLenient) {
    this.name = name;
    this.type = type;
    this.range = range;
    this.isLenient = isLenient;
  }

  static Cast to(Column.Type type) {
    return new Cast(type.toString(), type, null, false);
  }

  /** To a type as it was written, such as {@code decimal(10, 2)}. */
  static Cast to(Token written) {
    String name = written.lowerCase().replaceAll("\\s", "");
    return switch (name.replaceFirst("^(var)?char\\(\\d+\\)$", "text")) {
      case "text", "varchar", "char", "string" -> to(Column.Type.TEXT);
      case "number" -> to(Column.Type.NUMBER);
      case "float", "double", "doubleprecision", "real" -> to(Column.Type.FLOAT);
      case "boolean", "bool" -> to(Column.Type.BOOLEAN);
      case "date" -> to(Column.Type.DATE);
      case "timestamp", "datetime" -> to(Column.Type.TIMESTAMP);
      case "interval" -> throw written.mistake(NO_INTERVALS);
      default -> new Cast(name, Column.Type.NUMBER, NumberRange.named(name, written), false);
    };
  }

  /** The same, where a value that does not convert becomes missing. */
  Cast lenient() {
    return new Cast(name, type, range, true);
  }

  Expression of(Expression value) {
    if (value.isUntyped() && (value.value() == null || type == Column.Type.TEXT)) {
      return Expression.constant(type, value.value());
    }
    if (value.type() == type && range == null) {
      return value;
    }
    if (value.type() != Column.Type.TEXT
        && type != Column.Type.TEXT
        && isTime(value.type()) != isTime(type)) {
      throw new ExpressionException(
          "a "
              + value.type()
              + " can't become a "
              + type
              + "; epoch and to_timestamp convert seconds, and strftime and strptime convert text");
    }
    return Expression.call(this, type, List.of(value));
  }

  String around(String value) {
    return (isLenient ? "try_cast(" : "cast(") + value + " as " + name + ")";
  }

  @Override
  public String sql() {
    return around("");
  }

  @Override
  public List<String> signatures() {
    return List.of();
  }

  @Override
  public Kernel kernel(Node node) {
    if (type == Column.Type.FLOAT && node.input(0).values() instanceof Numbers numbers) {
      return toFloats(numbers, node.floats());
    }
    IntConsumer conversion = conversion(node.input(0), node);
    if (!isLenient) {
      return node.eachPresent(conversion);
    }
    return node.eachPresent(
        row -> {
          try {
            conversion.accept(row);
          } catch (BadRowException e) {
            node.values().setMissing(row);
          }
        });
  }

  private IntConsumer conversion(Node from, Node to) {
    return switch (type) {
      case TEXT, CELLS -> toText(from, to);
      case NUMBER -> row -> Exact.set(to.numbers(), row, toNumber(from, row));
      case FLOAT -> row -> to.floats()[row] = TextValues.real(from.text(row));
      case BOOLEAN -> row -> to.numbers().packed()[row] = Logic.of(toBoolean(from, row));
      case DATE ->
          from.type() == Column.Type.TEXT
              ? row -> to.setWhole(row, TextValues.date(from.text(row)))
              : row ->
                  to.setWhole(row, Math.floorDiv(from.whole(row), StandardText.MICROS_PER_DAY));
      case TIMESTAMP ->
          from.type() == Column.Type.TEXT
              ? row -> to.setWhole(row, TextValues.timestamp(from.text(row)))
              : row -> to.setWhole(row, Times.startOf(from.whole(row)));
    };
  }

  private static IntConsumer toText(Node from, Node to) {
    CellPrinter printer = new CellPrinter(Column.of("", from.type()), from.values());
    return row -> {
      printer.print(row, to.texts().start(row));
      to.texts().end(row);
    };
  }

  /** Each division does this twice, so it has a loop of its own. */
  private static Kernel toFloats(Numbers numbers, double[] results) {
    return (rows, count) -> {
      for (int at = 0; at < count; at++) {
        int row = rows[at];
        results[row] = numbers.isMissing(row) ? Double.NaN : numbers.real(row);
      }
    };
  }

  private BigDecimal toNumber(Node from, int row) {
    if (from.type() == Column.Type.FLOAT) {
      double value = from.floats()[row];
      if (Double.isInfinite(value)) {
        throw new BadRowException("infinity is not a number");
      }
      return range == null ? BigDecimal.valueOf(value) : range.fit(value);
    }
    BigDecimal value =
        from.type() == Column.Type.TEXT
            ? TextValues.number(from.text(row))
            : from.numbers().exact(row);
    return range == null ? value : range.fit(value);
  }

  private static boolean toBoolean(Node from, int row) {
    return switch (from.type()) {
      case TEXT -> TextValues.truth(from.text(row));
      case FLOAT -> from.floats()[row] != 0;
      default -> from.numbers().exact(row).signum() != 0;
    };
  }

  private static boolean isTime(Column.Type type) {
    return type == Column.Type.DATE || type == Column.Type.TIMESTAMP;
  }
}
