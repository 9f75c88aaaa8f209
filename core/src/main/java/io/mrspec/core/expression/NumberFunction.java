package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Functions of numbers and floats. */
enum NumberFunction implements Operation {
  ROUND,
  FLOOR,
  CEIL,
  ABS,
  SQRT,
  LN,
  LOG10,
  EXP,
  POWER;

  /** More decimals than this change no value. */
  private static final int MOST_DECIMALS = 2000;

  @Override
  public List<String> signatures() {
    return switch (this) {
      case ROUND ->
          List.of(
              "number -> number",
              "float -> float",
              "number, number -> number",
              "float, number -> float");
      case FLOOR, CEIL, ABS -> List.of("number -> number", "float -> float");
      case SQRT, LN, LOG10, EXP -> List.of("float -> float");
      case POWER -> List.of("float, float -> float");
    };
  }

  @Override
  public Kernel kernel(Node node) {
    Node input = node.input(0);
    if (node.type() == Column.Type.FLOAT) {
      return node.eachPresent(row -> node.floats()[row] = ofFloat(input.floats()[row], node, row));
    }
    return node.eachPresent(
        row -> {
          int decimals = decimals(node, row);
          long packed = input.numbers().packed()[row];
          long small =
              Packed.isSmall(packed) && decimals >= 0 ? ofSmall(packed, decimals) : Packed.NONE;
          if (small == Packed.NONE) {
            Exact.set(node.numbers(), row, ofExact(input.numbers().exact(row), decimals));
          } else {
            node.numbers().packed()[row] = small;
          }
        });
  }

  /** A half goes away from zero. */
  static double nearestWhole(double value) {
    double below = Math.floor(Math.abs(value));
    return Math.copySign(Math.abs(value) - below >= 0.5 ? below + 1 : below, value);
  }

  private static int decimals(Node node, int row) {
    return node.arity() == 1
        ? 0
        : (int) Math.max(-MOST_DECIMALS, Math.min(MOST_DECIMALS, node.input(1).whole(row)));
  }

  private long ofSmall(long packed, int decimals) {
    long unscaled = Packed.unscaled(packed);
    if (this == ABS) {
      return Packed.of(Math.abs(unscaled), Packed.scale(packed));
    }
    if (Packed.scale(packed) <= decimals) {
      return packed;
    }
    long unit = Decimal.powerOfTen(Packed.scale(packed) - decimals);
    return Packed.of(
        switch (this) {
          case FLOOR -> Math.floorDiv(unscaled, unit);
          case CEIL -> -Math.floorDiv(-unscaled, unit);
          default -> (unscaled + Long.signum(unscaled) * (unit / 2)) / unit;
        },
        decimals);
  }

  private BigDecimal ofExact(BigDecimal value, int decimals) {
    return switch (this) {
      case ABS -> value.abs();
      case FLOOR -> value.setScale(0, RoundingMode.FLOOR);
      case CEIL -> value.setScale(0, RoundingMode.CEILING);
      default -> value.setScale(Math.min(decimals, value.scale()), RoundingMode.HALF_UP);
    };
  }

  private double ofFloat(double value, Node node, int row) {
    if (this == SQRT ? value < 0 : (this == LN || this == LOG10) && value <= 0) {
      throw new BadRowException("it has no value for " + value);
    }
    // Math's results may differ between machines, and between one call and the next.
    return switch (this) {
      case ROUND -> round(value, decimals(node, row));
      case FLOOR -> Math.floor(value);
      case CEIL -> Math.ceil(value);
      case ABS -> Math.abs(value);
      case SQRT -> Math.sqrt(value);
      case LN -> StrictMath.log(value);
      case LOG10 -> StrictMath.log10(value);
      case EXP -> StrictMath.exp(value);
      case POWER -> StrictMath.pow(value, node.input(1).floats()[row]);
    };
  }

  private static double round(double value, int decimals) {
    int digits = Math.abs(decimals);
    double unit =
        digits <= Decimal.MAX_SCALE
            ? (double) Decimal.powerOfTen(digits)
            : StrictMath.pow(10, digits);
    double rounded =
        decimals < 0 ? nearestWhole(value / unit) * unit : nearestWhole(value * unit) / unit;
    return Double.isFinite(rounded) ? rounded : decimals < 0 && Double.isFinite(value) ? 0 : value;
  }
}
