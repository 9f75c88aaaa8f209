package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.row.BadRowException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbers that one of SQL's integer or decimal types holds. */
record NumberRange(int decimals, BigDecimal least, BigDecimal greatest, boolean isInteger) {
  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|numeric)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?");

  static NumberRange named(String name, Token place) {
    return switch (name) {
      case "tinyint" -> integer(8);
      case "smallint" -> integer(16);
      case "integer", "int" -> integer(32);
      case "bigint", "long" -> integer(64);
      case "hugeint" -> integer(128);
      default -> decimal(DECIMAL.matcher(name), place);
    };
  }

  private static NumberRange integer(int bits) {
    BigDecimal limit = BigDecimal.valueOf(2).pow(bits - 1);
    return new NumberRange(0, limit.negate(), limit.subtract(BigDecimal.ONE), true);
  }

  private static NumberRange decimal(Matcher name, Token place) {
    if (!name.matches()) {
      throw place.mistake(
          "unknown type '"
              + place.value()
              + "'; choose from text, number, float, boolean, date, timestamp, integer, bigint and decimal(digits, decimals)");
    }
    int digits = name.group(1) == null ? 18 : Integer.parseInt(name.group(1));
    int decimals =
        name.group(1) == null ? 3 : name.group(2) == null ? 0 : Integer.parseInt(name.group(2));
    if (digits < 1 || digits > Numbers.MOST_DIGITS || decimals > digits) {
      throw place.mistake("a decimal has 1 to 38 digits, and no more decimals than digits");
    }
    BigDecimal greatest =
        BigDecimal.TEN.pow(digits).subtract(BigDecimal.ONE).movePointLeft(decimals);
    return new NumberRange(decimals, greatest.negate(), greatest, false);
  }

  BigDecimal fit(BigDecimal value) {
    BigDecimal rounded = value.setScale(decimals, RoundingMode.HALF_UP);
    if (rounded.compareTo(least) < 0 || rounded.compareTo(greatest) > 0) {
      throw new BadRowException(value + " is out of the type's range");
    }
    return rounded;
  }

  /** As in DuckDB, a float's half goes to the even integer, but away from zero for a decimal. */
  BigDecimal fit(double value) {
    double units =
        isInteger
            ? Math.rint(value)
            : NumberFunction.nearestWhole(value * StrictMath.pow(10, decimals));
    if (Math.abs(units) < 0x1p53) {
      return fit(BigDecimal.valueOf((long) units, decimals));
    }
    return fit(isInteger ? new BigDecimal(value) : BigDecimal.valueOf(value));
  }
}
