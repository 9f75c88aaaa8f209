package io.mrspec.launcher.usercode.quick;

import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for the parsers of {@code Double} and {@code Float}. A short decimal's digits and its
 * power of ten are both exact, so one division rounds it rightly.
 */
public final class DecimalCalls {
  private static final int MOST_DIGITS = 15;
  private static final int MOST_DIGITS_OF_FLOAT = 7;
  private static final double[] TENS = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private DecimalCalls() {}

  public static double parseDouble(@Nullable String text) {
    double value = shortDecimal(text, MOST_DIGITS);
    return Double.isNaN(value) ? Double.parseDouble(text) : value;
  }

  /** A quotient of two floats may be rounded twice, since a double has over twice their bits. */
  public static float parseFloat(@Nullable String text) {
    double value = shortDecimal(text, MOST_DIGITS_OF_FLOAT);
    return Double.isNaN(value) ? Float.parseFloat(text) : (float) value;
  }

  /** NaN for any other text. */
  private static double shortDecimal(@Nullable String text, int mostDigits) {
    if (text == null || text.isEmpty() || text.length() > mostDigits + 2) {
      return Double.NaN;
    }
    int signs = text.charAt(0) == '-' ? 1 : 0;
    int point = -1;
    long digits = 0;
    for (int at = signs; at < text.length(); at++) {
      int digit = text.charAt(at) - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (digit == '.' - '0' && point < 0) {
        point = at;
      } else {
        return Double.NaN;
      }
    }
    int count = text.length() - signs - (point < 0 ? 0 : 1);
    if (count == 0 || count > mostDigits) {
      return Double.NaN;
    }
    return digits / TENS[point < 0 ? 0 : text.length() - 1 - point] * (1 - 2 * signs);
  }
}
