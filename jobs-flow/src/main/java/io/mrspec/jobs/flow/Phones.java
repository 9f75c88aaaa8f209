package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Cells;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Row;

/** Reads a column of phone numbers, and gives each as its digits alone. */
final class Phones {
  private static final int FEWEST_DIGITS = 5;
  private static final int MOST_DIGITS = 15;

  /** China's code and a mobile number of eleven digits. */
  private static final int DIGITS_WITH_CODE = 13;

  private final Column column;
  private final Bytes ascii = new Bytes();
  private final Bytes stripped = new Bytes();
  private final Bytes digits = new Bytes(0);

  Phones(Column column) {
    this.column = column;
  }

  /** The phone last read. */
  Bytes digits() {
    return digits;
  }

  void read(Row row) throws BadRowException {
    Bytes cell = column.cell(row);
    if (isAllDigits(cell.array(), cell.from(), cell.to())) {
      dropCountryCode(cell, false);
    } else {
      readWritten(cell);
    }
    if (digits.length() < FEWEST_DIGITS || digits.length() > MOST_DIGITS) {
      throw notPhone(cell);
    }
  }

  /** Whether {@code [from, to)} is a phone as it is written out, with no prefix to drop. */
  static boolean isPlain(byte[] bytes, int from, int to) {
    int length = to - from;
    return isAllDigits(bytes, from, to)
        && length >= FEWEST_DIGITS
        && length <= MOST_DIGITS
        && codeLength(bytes, from, to, false) == 0;
  }

  private static boolean isAllDigits(byte[] bytes, int from, int to) {
    int length = to - from;
    long others =
        (nonDigits(bytes, from) & EightBytes.firstBytes(length))
            | (nonDigits(bytes, from + Long.BYTES) & EightBytes.firstBytes(length - Long.BYTES));
    return others == 0 && length <= 2 * Long.BYTES;
  }

  private static long nonDigits(byte[] bytes, int at) {
    return EightBytes.marksDigits(EightBytes.word(bytes, at)) ^ EightBytes.TOP_BITS;
  }

  private void readWritten(Bytes cell) throws BadRowException {
    Bytes text = Cells.toAscii(cell, ascii);
    byte[] bytes = text.array();
    int to = Cells.endWithoutZeroFraction(text);
    byte[] target = stripped.clear().reserve(text.length() + Cells.PADDING);
    int length = 0;
    boolean hasPlus = false;
    for (int at = text.from(); at < to; at++) {
      byte character = bytes[at];
      if (Cells.isDigit(character)) {
        target[length++] = character;
      } else if (character == '+' && length == 0 && !hasPlus) {
        hasPlus = true;
      } else if (character != ' '
          && (character != '-' || length == 0)
          && character != '('
          && character != ')') {
        throw notPhone(cell);
      }
    }
    stripped.setLength(length);
    dropCountryCode(stripped, hasPlus);
    if (hasPlus && digits.length() != length - 2) {
      throw column.refusal(
          cell, "has a country code other than +86; write it without the plus, as in 0044");
    }
  }

  private void dropCountryCode(Bytes number, boolean hasPlus) {
    int code = codeLength(number.array(), number.from(), number.to(), hasPlus);
    digits.view(number.array(), number.from() + code, number.to());
  }

  /** How many of the first digits are China's code: 86, 0086 or none. */
  private static int codeLength(byte[] bytes, int from, int to, boolean hasPlus) {
    long start = EightBytes.word(bytes, from, to);
    if ((short) start == ('8' | '6' << 8) && (hasPlus || to - from == DIGITS_WITH_CODE)) {
      return 2;
    }
    return (int) start == ('0' | '0' << 8 | '8' << 16 | '6' << 24) ? 4 : 0;
  }

  private BadRowException notPhone(Bytes cell) {
    if (cell.toString().matches("\\d([.,]\\d+)?[eE]\\+?\\d+")) {
      return column.refusal(
          cell,
          "has lost digits in a spreadsheet; format the column as text there, and export it again");
    }
    return column.refusal(
        cell,
        "is not a phone number of 5 to 15 digits; if phones are in another column, name it with -p phone=");
  }
}
