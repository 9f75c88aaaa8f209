package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.text.Shown;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads text as SQL's casts do. What it can't read is a {@link BadRowException}. */
final class TextValues {
  private static final int DIGITS_OF_A_LONG = 18;
  private static final Pattern NUMBER =
      Pattern.compile(
          "\\s*+([+-]?(?:\\d{1,400}+(?:\\.\\d{0,400}+)?|\\.\\d{1,400}+)(?:[eE][+-]?\\d{1,3})?)\\s*+");
  private static final Pattern TIME =
      Pattern.compile(
          "\\s*+(?<year>\\d{4})(?<mark>[-/ ])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)"
              + "(?:(?:T| ++)(?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)(?:\\.(?<fraction>\\d++))?)?"
              + "(?: ?(?:Z|UTC|(?<zone>[+-]\\d\\d(?::?\\d\\d)?)))?)?\\s*+");

  private TextValues() {}

  static BigDecimal number(Bytes text) {
    if (text.length() > 0 && text.length() <= DIGITS_OF_A_LONG && text.isDigits()) {
      long whole = 0;
      for (int at = 0; at < text.length(); at++) {
        whole = whole * 10 + text.byteAt(at) - '0';
      }
      return BigDecimal.valueOf(whole);
    }
    return new BigDecimal(numeral(text));
  }

  static double real(Bytes text) {
    return switch (text.toString().strip().toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> Double.parseDouble(numeral(text));
    };
  }

  static boolean truth(Bytes text) {
    return switch (text.toString().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw unreadable(text, "is not true or false");
    };
  }

  /** The day that is written, whatever time and zone follow it. */
  static long date(Bytes text) {
    return read(text, false);
  }

  static long timestamp(Bytes text) {
    return read(text, true);
  }

  static BadRowException unreadable(Bytes text, String why) {
    return new BadRowException("'" + Shown.escaped(Shown.start(text.toString(), 60)) + "' " + why);
  }

  private static String numeral(Bytes text) {
    Matcher number = NUMBER.matcher(text.toString());
    if (!number.matches()) {
      throw unreadable(text, "is not a number");
    }
    return number.group(1);
  }

  private static long read(Bytes text, boolean withTime) {
    Matcher parts = TIME.matcher(text.toString());
    if (!parts.matches()) {
      throw unreadable(
          text, "is not written as 2026-01-31 or 2026-01-31 08:05:00; strptime reads other forms");
    }
    try {
      long day =
          LocalDate.of(part(parts, "year"), part(parts, "month"), part(parts, "day")).toEpochDay();
      long seconds =
          LocalTime.of(part(parts, "hour"), part(parts, "minute"), part(parts, "second"))
              .toSecondOfDay();
      String zone = parts.group("zone");
      String fraction = parts.group("fraction");
      seconds -= zone == null ? 0 : ZoneOffset.of(zone).getTotalSeconds();
      int micros = fraction == null ? 0 : Integer.parseInt((fraction + "00000").substring(0, 6));
      return withTime
          ? Times.startOf(day) + seconds * StandardText.MICROS_PER_SECOND + micros
          : day;
    } catch (DateTimeException e) {
      throw unreadable(text, "is no day or time that exists");
    }
  }

  private static int part(Matcher parts, String name) {
    return parts.group(name) == null ? 0 : Integer.parseInt(parts.group(name));
  }
}
