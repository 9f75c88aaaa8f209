package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether two results are the same, apart from floating-point rounding and line order. */
final class Likeness {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d+(?:[.,]\\d+(?![.,]\\d))?(?:[eE][-+]?\\d{1,3}(?!\\d))?");
  private static final Pattern POINT_NUMBER =
      Pattern.compile("-?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d{1,3}(?!\\d))?");

  /** What thousands of additions can cost a float and a double, relative to their sum. */
  private static final double FLOAT_ERROR = 2e-4;

  private static final double DOUBLE_ERROR = 1e-10;

  /** A sum that cancels out keeps the error of its terms, which add little to a longer one. */
  private static final double SHARE_OF_TERM = 0.1;

  /** The largest number with a fraction among the values; 0 if all are whole. */
  private final double largestTerm;

  Likeness(List<SampledRecord> mapped) {
    double largest = 0;
    for (SampledRecord record : mapped) {
      Item value = record.value();
      for (Matcher number =
              POINT_NUMBER.matcher(value.contents().isEmpty() ? value.text() : value.contents());
          number.find(); ) {
        double term = Math.abs(valueOf(number.group()));
        largest =
            isWhole(number.group()) || Double.isInfinite(term) ? largest : Math.max(largest, term);
      }
    }
    largestTerm = largest;
  }

  boolean holds(List<String> lines, List<String> others) {
    return lines.size() == others.size()
        && (holdsInOrder(lines, others)
            || holdsInOrder(lines.stream().sorted().toList(), others.stream().sorted().toList()));
  }

  private boolean holdsInOrder(List<String> lines, List<String> others) {
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      String other = others.get(index);
      // A comma may be a decimal mark, or stand between two numbers.
      if (!line.equals(other) && !holds(line, other, POINT_NUMBER) && !holds(line, other, NUMBER)) {
        return false;
      }
    }
    return true;
  }

  private boolean holds(String line, String other, Pattern numbers) {
    Matcher left = numbers.matcher(line);
    Matcher right = numbers.matcher(other);
    if (!left.replaceAll("0").equals(right.replaceAll("0"))) {
      return false;
    }
    for (left.reset(), right.reset(); left.find() && right.find(); ) {
      if (!left.group().equals(right.group()) && !isRounding(left.group(), right.group())) {
        return false;
      }
    }
    return true;
  }

  private boolean isRounding(String one, String other) {
    if (largestTerm == 0 && isWhole(one) && isWhole(other)) {
      return false;
    }
    double a = valueOf(one);
    double b = valueOf(other);
    double size = Math.max(Math.max(Math.abs(a), Math.abs(b)), SHARE_OF_TERM * largestTerm);
    double error = size * (mayBeFloat(a) && mayBeFloat(b) ? FLOAT_ERROR : DOUBLE_ERROR);
    // The least error can tip a number that is printed to fixed places into the next.
    int places = decimal(one).scale();
    double lastPlace = places == decimal(other).scale() ? Math.pow(10, -places) : 0;
    return Math.abs(a - b) <= error + lastPlace * (1 + 1e-6);
  }

  private static boolean mayBeFloat(double number) {
    return (float) number == number
        || BigDecimal.valueOf(number).stripTrailingZeros().precision() <= 9;
  }

  private static boolean isWhole(String number) {
    return number.chars().allMatch(c -> c == '-' || Character.isDigit(c));
  }

  private static double valueOf(String number) {
    return Double.parseDouble(number.replace(',', '.'));
  }

  private static BigDecimal decimal(String number) {
    return new BigDecimal(number.replace(',', '.'));
  }
}
