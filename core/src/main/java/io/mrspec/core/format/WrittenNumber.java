package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The general way to read a number: a sign, digits of any script, marks between groups of digits, a
 * decimal point or comma, and an exponent. It is scanned first, since only the whole number shows
 * which mark is which.
 */
final class WrittenNumber {
  /** The most digits that a number may have when written plainly. */
  static final int MAX_DIGITS = Numbers.MOST_DIGITS;

  /** A float keeps any number of so many digits. */
  static final int FLOAT_DIGITS = 15;

  private static final int MAX_LENGTH = 1000;
  private static final int MAX_EXPONENT = 1_000_000;
  private static final int GROUP = 3;

  /** Indian numbers have groups of two before the last: 12,34,567. */
  private static final int SHORT_GROUP = 2;

  private final Bytes scratch = new Bytes(0);
  private final Bytes digits = new Bytes();
  private final Bytes marks = new Bytes(16);

  /** How many digits come before each mark. */
  private int[] places = new int[16];

  private boolean isNegative;
  private int exponent;
  private boolean hasExponent;

  /** Takes a cell apart. False if it can be no number, whatever its marks mean. */
  boolean scan(Bytes cell) {
    Bytes text = Cells.toAscii(cell, scratch);
    byte[] bytes = text.array();
    int to = text.to();
    int at = text.from();
    isNegative = at < to && bytes[at] == '-';
    at += at < to && isSign(bytes[at]) ? 1 : 0;
    digits.clear();
    marks.clear();
    for (; at < to && (bytes[at] | 0x20) != 'e'; at++) {
      if (Cells.isDigit(bytes[at])) {
        digits.append(bytes[at]);
      } else if (!addMark(bytes[at])) {
        return false;
      }
    }
    exponent = 0;
    hasExponent = at < to;
    return digits.length() > 0 && (!hasExponent || scanExponent(bytes, at + 1, to));
  }

  /** Whether it is a number if this is the decimal mark. */
  boolean allowsMark(int decimalMark) {
    boolean hasFraction = lastMark() == decimalMark;
    int groupMarks = marks.length() - (hasFraction ? 1 : 0);
    if (groupMarks == 0) {
      // "5." is a number, but "5," is more likely a cell that was split at the wrong separator.
      return !hasFraction || decimalMark == '.' || places[0] < digits.length();
    }
    int groupMark = marks.array()[0];
    if (hasExponent
        || groupMark == decimalMark
        || places[0] == 0
        || places[0] > GROUP
        || digits.array()[0] == '0') {
      return false;
    }
    int wholeDigits = hasFraction ? places[groupMarks] : digits.length();
    boolean isIndian =
        groupMark == ','
            && groupMarks > 1
            && places[0] <= SHORT_GROUP
            && places[1] - places[0] == SHORT_GROUP;
    for (int mark = 1; mark < groupMarks; mark++) {
      if (marks.array()[mark] != groupMark
          || places[mark] - places[mark - 1] != (isIndian ? SHORT_GROUP : GROUP)) {
        return false;
      }
    }
    return wholeDigits - places[groupMarks - 1] == GROUP;
  }

  /** Whether its one point or comma could start a fraction or a group, as in {@code 1,234}. */
  boolean hasTwoReadings() {
    int mark = lastMark();
    return marks.length() == 1
        && (mark == '.' || mark == ',')
        && allowsMark('.')
        && allowsMark(',');
  }

  /** The last character that is no digit, before any exponent; else 0. */
  int lastMark() {
    return marks.length() == 0 ? 0 : marks.array()[marks.length() - 1];
  }

  /** Sets the value, given a decimal mark that it allows. False if it has too many digits. */
  boolean readInto(Decimal value, int decimalMark) {
    int count = digits.length();
    int scale = decimals(decimalMark) - exponent;
    if (count <= Decimal.MAX_SCALE
        && scale <= Decimal.MAX_SCALE
        && count - scale <= Decimal.MAX_SCALE) {
      long unscaled = 0;
      for (int at = 0; at < count; at++) {
        unscaled = 10 * unscaled + (digits.array()[at] - '0');
      }
      unscaled *= Decimal.powerOfTen(Math.max(0, -scale));
      value.set(isNegative ? -unscaled : unscaled, Math.max(0, scale));
      return true;
    }
    if (count > MAX_LENGTH) {
      return false;
    }
    BigDecimal exact =
        new BigDecimal(new BigInteger(digits.toString()), scale).stripTrailingZeros();
    int wholeDigits = Math.max(0, exact.precision() - exact.scale());
    if (wholeDigits + Math.max(0, exact.scale()) > MAX_DIGITS) {
      return false;
    }
    value.set(isNegative ? exact.negate() : exact);
    return true;
  }

  /** The nearest float, given a decimal mark that it allows. */
  double toDouble(int decimalMark) {
    double size = Double.parseDouble(digits + "e" + (exponent - decimals(decimalMark)));
    return isNegative ? -size : size;
  }

  /** Whether it starts as {@code 007} does, and not as {@code 0.7}. */
  boolean hasLeadingZero() {
    return digits.array()[0] == '0' && (marks.length() == 0 ? digits.length() : places[0]) > 1;
  }

  /** Whether it is written as only a float would be. */
  boolean looksLikeFloat(int decimalMark) {
    return hasExponent
        || significantFrom(digits.length() - decimals(decimalMark)) > FLOAT_DIGITS
        || (digits.length() > MAX_DIGITS && significantDigits() <= FLOAT_DIGITS + 2);
  }

  int significantDigits() {
    return significantFrom(0);
  }

  /** The digits from a place on, less the zeros at both ends of the whole number. */
  private int significantFrom(int place) {
    int first = 0;
    int end = digits.length();
    while (first < end && digits.array()[first] == '0') {
      first++;
    }
    while (end > first && digits.array()[end - 1] == '0') {
      end--;
    }
    return end - Math.max(first, place);
  }

  private int decimals(int decimalMark) {
    return lastMark() == decimalMark ? digits.length() - places[marks.length() - 1] : 0;
  }

  private static boolean isSign(byte character) {
    return character == '-' || character == '+';
  }

  private boolean addMark(byte mark) {
    boolean isMark = mark == '.' || mark == ',' || mark == ' ' || mark == '\'';
    if (!isMark || marks.length() == MAX_LENGTH) {
      return false;
    }
    if (marks.length() == places.length) {
      places = Arrays.copyOf(places, 2 * places.length);
    }
    places[marks.length()] = digits.length();
    marks.append(mark);
    return true;
  }

  private boolean scanExponent(byte[] bytes, int from, int to) {
    int start = from < to && isSign(bytes[from]) ? from + 1 : from;
    for (int at = start; at < to; at++) {
      if (!Cells.isDigit(bytes[at])) {
        return false;
      }
      exponent = Math.min(MAX_EXPONENT, 10 * exponent + (bytes[at] - '0'));
    }
    exponent = start > from && bytes[from] == '-' ? -exponent : exponent;
    return start < to;
  }
}
