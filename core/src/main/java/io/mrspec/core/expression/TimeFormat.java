package io.mrspec.core.expression;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import java.util.ArrayList;
import java.util.List;

/** A format of {@code strftime}, such as {@code %Y-%m}. */
final class TimeFormat {
  /** A byte that stands for itself, or the letter after a percent sign. */
  record Piece(int code, boolean isField, boolean isPadded) {}

  static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");
  static final List<String> DAYS =
      List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
  static final int SHORT_NAME = 3;

  private static final String FIELDS = "YymbhBdjaAwuHIpMSfgnzZUWVG";

  private static final String FIELDS_OF_CLOCK = "HIpMSfgn";

  private final List<Piece> pieces = new ArrayList<>();

  /** How many of the first pieces depend on nothing but the day. */
  private final int dayPieces;

  private final DayMemo<Bytes> dayTexts = new DayMemo<>(this::dayText);

  TimeFormat(String format) {
    add(format);
    dayPieces =
        (int)
            pieces.stream()
                .takeWhile(piece -> !piece.isField() || FIELDS_OF_CLOCK.indexOf(piece.code()) < 0)
                .count();
  }

  List<Piece> pieces() {
    return pieces;
  }

  /** How many digits a field has when it is padded. */
  static int widthOf(int field) {
    return switch (field) {
      case 'w', 'u' -> 1;
      case 'j', 'g' -> 3;
      case 'Y', 'G' -> 4;
      case 'f' -> 6;
      case 'n' -> 9;
      default -> 2;
    };
  }

  void print(long micros, Bytes out) {
    out.append(dayTexts.apply(micros));
    print(dayPieces, pieces.size(), micros, out);
  }

  private Bytes dayText(long micros) {
    Bytes text = new Bytes();
    print(0, dayPieces, micros, text);
    return text;
  }

  private void print(int start, int end, long micros, Bytes out) {
    for (int index = start; index < end; index++) {
      Piece piece = pieces.get(index);
      switch (piece.isField() ? piece.code() : 0) {
        case 0 -> out.append(piece.code());
        case 'b', 'h' ->
            out.append(MONTHS.get(TimePart.MONTH.of(micros) - 1).substring(0, SHORT_NAME));
        case 'B' -> out.append(MONTHS.get(TimePart.MONTH.of(micros) - 1));
        case 'a' -> out.append(DAYS.get(TimePart.DAYOFWEEK.of(micros)).substring(0, SHORT_NAME));
        case 'A' -> out.append(DAYS.get(TimePart.DAYOFWEEK.of(micros)));
        case 'p' -> out.append(TimePart.HOUR.of(micros) < 12 ? 'A' : 'P').append('M');
        case 'z' -> out.append("+00");
        case 'Z' -> {}
        default ->
            printNumber(
                number(piece.code(), micros), piece.isPadded() ? widthOf(piece.code()) : 1, out);
      }
    }
  }

  private static long number(int field, long micros) {
    return switch (field) {
      case 'Y' -> TimePart.YEAR.of(micros);
      case 'y' -> Math.floorMod(TimePart.YEAR.of(micros), 100);
      case 'm' -> TimePart.MONTH.of(micros);
      case 'd' -> TimePart.DAY.of(micros);
      case 'j' -> TimePart.DAYOFYEAR.of(micros);
      case 'w' -> TimePart.DAYOFWEEK.of(micros);
      case 'u' -> TimePart.ISODOW.of(micros);
      case 'U' -> (TimePart.DAYOFYEAR.of(micros) + 6 - TimePart.DAYOFWEEK.of(micros)) / 7;
      case 'W' -> (TimePart.DAYOFYEAR.of(micros) + 7 - TimePart.ISODOW.of(micros)) / 7;
      case 'V' -> TimePart.WEEK.of(micros);
      case 'G' -> TimePart.ISOYEAR.of(micros);
      case 'H' -> TimePart.HOUR.of(micros);
      case 'I' -> (TimePart.HOUR.of(micros) + 11) % 12 + 1;
      case 'M' -> TimePart.MINUTE.of(micros);
      case 'S' -> TimePart.SECOND.of(micros);
      default ->
          Math.floorMod(micros, MICROS_PER_SECOND)
              * Decimal.powerOfTen(widthOf(field))
              / MICROS_PER_SECOND;
    };
  }

  private static void printNumber(long number, int width, Bytes out) {
    for (int digits = width - 1;
        digits > 0 && number >= 0 && number < Decimal.powerOfTen(digits);
        digits--) {
      out.append('0');
    }
    out.appendDecimal(number);
  }

  private void add(String format) {
    byte[] bytes = format.getBytes(UTF_8);
    int at = 0;
    while (at < bytes.length) {
      int next = bytes[at++];
      if (next != '%') {
        pieces.add(new Piece(next, false, false));
      } else {
        boolean isPadded = at == bytes.length || bytes[at] != '-';
        at += isPadded ? 0 : 1;
        addField(at < bytes.length ? bytes[at++] : ' ', isPadded);
      }
    }
  }

  private void addField(int field, boolean isPadded) {
    switch (field) {
      case '%' -> pieces.add(new Piece('%', false, false));
      case 'c' -> add("%x %X");
      case 'x', 'F' -> add("%Y-%m-%d");
      case 'X', 'T' -> add("%H:%M:%S");
      default -> {
        if (FIELDS.indexOf(field) < 0) {
          throw new BadRowException(
              "after a % in a format comes another, or one of the letters " + FIELDS + "cxFXT");
        }
        pieces.add(new Piece(field, true, isPadded));
      }
    }
  }
}
