package io.mrspec.core.expression;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_SECOND;

import io.mrspec.core.expression.TimeFormat.Piece;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;

/** Reads times in a format, as {@code strptime} does. What the format lacks is as on 1900-01-01. */
final class TimeParser {
  static final long NO_TIME = Long.MIN_VALUE;

  private static final int ABSENT = -1;

  private final List<Piece> pieces;
  private Bytes text = new Bytes(0);
  private int at;
  private boolean fits;
  private int year;
  private int month;
  private int day;
  private int dayOfYear;
  private int hour;
  private int halfDay;
  private int minute;
  private int second;
  private long shift;

  TimeParser(TimeFormat format) {
    pieces = format.pieces();
    for (Piece piece : pieces) {
      if (piece.isField() && "wuZUWVG".indexOf(piece.code()) >= 0) {
        throw new BadRowException("%" + (char) piece.code() + " can be written, but not read");
      }
    }
  }

  /** Microseconds in UTC, or {@link #NO_TIME}. */
  long parse(Bytes written) {
    text = written;
    year = 1900;
    month = day = 1;
    at = hour = minute = second = 0;
    dayOfYear = halfDay = ABSENT;
    shift = 0;
    fits = true;
    skipSpaces();
    boolean isAfterSpace = true;
    for (Piece piece : pieces) {
      boolean isSpace = !piece.isField() && isSpace(piece.code());
      if (piece.isField()) {
        readField(piece.code());
      } else {
        fits &= isSpace ? skipSpaces() || isAfterSpace : take(piece.code());
      }
      isAfterSpace = isSpace;
    }
    skipSpaces();
    return fits && at == text.length() ? assemble() : NO_TIME;
  }

  private long assemble() {
    if (halfDay != ABSENT && (hour < 1 || hour > 12)) {
      return NO_TIME;
    }
    try {
      LocalDate date =
          dayOfYear == ABSENT
              ? LocalDate.of(year, month, day)
              : LocalDate.ofYearDay(year, dayOfYear);
      LocalTime time =
          LocalTime.of(halfDay == ABSENT ? hour : hour % 12 + 12 * halfDay, minute, second);
      return Times.startOf(date.toEpochDay()) + time.toSecondOfDay() * MICROS_PER_SECOND + shift;
    } catch (DateTimeException e) {
      return NO_TIME;
    }
  }

  private void readField(int field) {
    int width = TimeFormat.widthOf(field);
    int start = at;
    switch (field) {
      case 'Y' -> year = digits(width);
      case 'y' -> year = (digits(width) + 31) % 100 + 1969;
      case 'm' -> month = digits(width);
      case 'b', 'h', 'B' -> month = name(TimeFormat.MONTHS, field != 'B') + 1;
      case 'd' -> day = digits(width);
      case 'j' -> dayOfYear = digits(width);
      case 'a', 'A' -> name(TimeFormat.DAYS, field == 'a');
      case 'H', 'I' -> {
        hour = digits(width);
        fits &= field == 'H' || (hour >= 1 && hour <= 12);
      }
      case 'p' -> halfDay = name(List.of("AM", "PM"), false);
      case 'M' -> minute = digits(width);
      case 'S' -> second = digits(width);
      case 'z' -> shift -= zoneMinutes() * 60 * MICROS_PER_SECOND;
      default -> {
        long fraction = digits(width) * MICROS_PER_SECOND;
        long unit = Decimal.powerOfTen(at - start);
        shift += (fraction + unit / 2) / unit;
      }
    }
  }

  private long zoneMinutes() {
    if (take('Z')) {
      return 0;
    }
    int sign = take('-') ? -1 : 1;
    fits &= sign < 0 || take('+');
    int hours = digits(2);
    return sign * (hours * 60L + (take(':') || isAtDigit() ? digits(2) : 0));
  }

  private int digits(int most) {
    fits &= isAtDigit();
    int value = 0;
    for (int count = 0; count < most && isAtDigit(); count++) {
      value = value * 10 + text.byteAt(at++) - '0';
    }
    return value;
  }

  private int name(List<String> names, boolean isShort) {
    for (int index = 0; index < names.size(); index++) {
      String name = names.get(index);
      int length = isShort ? TimeFormat.SHORT_NAME : name.length();
      int same = 0;
      while (same < length
          && at + same < text.length()
          && (text.byteAt(at + same) | ' ') == (name.charAt(same) | ' ')) {
        same++;
      }
      if (same == length) {
        at += length;
        return index;
      }
    }
    fits = false;
    return 0;
  }

  private boolean take(int code) {
    boolean isThere = at < text.length() && text.byteAt(at) == code;
    at += isThere ? 1 : 0;
    return isThere;
  }

  private boolean skipSpaces() {
    int start = at;
    while (at < text.length() && isSpace(text.byteAt(at))) {
      at++;
    }
    return at > start;
  }

  private boolean isAtDigit() {
    return at < text.length() && text.byteAt(at) >= '0' && text.byteAt(at) <= '9';
  }

  private static boolean isSpace(int code) {
    return code == ' ' || (code >= '\t' && code <= '\r');
  }
}
