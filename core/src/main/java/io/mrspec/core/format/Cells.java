package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.CodePoints;
import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.text.Shown;
import java.util.Locale;
import java.util.Set;

/** Work on the text of a cell, which is valid UTF-8. */
final class Cells {
  /** This many bytes after a cell's end can be read, though they mean nothing. */
  static final int PADDING = 2 * Long.BYTES;

  private static final int SHOWN_CODE_POINTS = 60;
  private static final int FULL_WIDTH_OFFSET = '！' - '!';

  /** What programs and people write where a number failed. No header has such a name. */
  private static final Set<String> FAILED_NUMBERS =
      Set.of(
          ("nan null none na n/a <na> tbd ? - inf -inf infinity -infinity"
                  + " #n/a #div/0! #value! #ref! #num! #name? #null!")
              .split(" "));

  private Cells() {}

  /** Whether it is meant as a number: also {@code $5}, {@code (5)}, {@code <5} or {@code NaN}. */
  static boolean standsForNumber(String cell) {
    int at = 0;
    while (at < cell.length() && isBeforeAmount(cell.charAt(at))) {
      at++;
    }
    return startsLikeNumber(new Bytes().append(cell.substring(at)))
        || FAILED_NUMBERS.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** Whether it starts with a digit, perhaps after a sign and a decimal mark. */
  static boolean startsLikeNumber(Bytes cell) {
    Bytes ascii = toAscii(cell, new Bytes());
    byte[] bytes = ascii.array();
    int at = ascii.from();
    if (at < ascii.to() && (bytes[at] == '-' || bytes[at] == '+')) {
      at++;
    }
    if (at < ascii.to() && (bytes[at] == '.' || bytes[at] == ',')) {
      at++;
    }
    return at < ascii.to() && isDigit(bytes[at]);
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  /**
   * The cell with other scripts' digits, full-width forms, dashes and white space as their ASCII
   * counterparts. Unlike NFKC, it does not make {@code 5²} into 52.
   *
   * @return the cell itself if it is ASCII, else {@code scratch}
   */
  static Bytes toAscii(Bytes cell, Bytes scratch) {
    byte[] bytes = cell.array();
    int at = cell.from();
    while (at < cell.to() && bytes[at] >= 0) {
      at++;
    }
    if (at == cell.to()) {
      return cell;
    }
    scratch.clear();
    for (int from = cell.from(); from < cell.to(); ) {
      int length = CodePoints.length(bytes[from]);
      int ascii = length == 1 ? bytes[from] : counterpart(CodePoints.at(bytes, from, cell.to()));
      if (ascii < 0) {
        scratch.append(bytes, from, from + length);
      } else {
        scratch.append(ascii);
      }
      from += length;
    }
    scratch.reserve(PADDING);
    return scratch;
  }

  /** The cell as ASCII where it can be, and without a final {@code .0}. */
  static String digitsText(Bytes cell) {
    Bytes text = toAscii(cell, new Bytes(0));
    return new String(text.array(), text.from(), endWithoutZeroFraction(text) - text.from(), UTF_8);
  }

  /**
   * Where a cell ends without the {@code .0} that pandas adds to the whole numbers of a column with
   * gaps.
   */
  static int endWithoutZeroFraction(Bytes cell) {
    int point = cell.to() - 2;
    boolean hasIt =
        point > cell.from() && cell.array()[point] == '.' && cell.array()[point + 1] == '0';
    return hasIt ? point : cell.to();
  }

  /** Makes {@code into} the cell without white space around it, and with its padding. */
  static Bytes trimmed(Bytes cell, Bytes into) {
    if (cell.array().length - cell.to() < PADDING) {
      into.clear().append(cell).reserve(PADDING);
    } else {
      into.view(cell.array(), cell.from(), cell.to());
    }
    int from = trimmedStart(into.array(), into.from(), into.to());
    return into.view(into.array(), from, trimmedEnd(into.array(), from, into.to()));
  }

  /** Where {@code [from, to)} ends without the white space at its end. */
  static int trimmedEnd(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && bytes[end - 1] <= ' ') {
      int last = end - 1;
      while ((bytes[last] & 0xC0) == 0x80) {
        last--;
      }
      if (WhiteSpace.lengthAt(bytes, last) == 0) {
        break;
      }
      end = last;
    }
    return end;
  }

  static int trimmedStart(byte[] bytes, int from, int to) {
    int start = from;
    while (start < to && bytes[start] <= ' ') {
      int length = WhiteSpace.lengthAt(bytes, start);
      if (length == 0) {
        break;
      }
      start += length;
    }
    return start;
  }

  /** Text from the input, made short and safe for a terminal. */
  static String shown(String text) {
    return Shown.text(Shown.start(text, SHOWN_CODE_POINTS).replaceAll("[\\s\\x85]", " "));
  }

  private static boolean isBeforeAmount(char character) {
    return "(<>~≈≤≥- \u00a0".indexOf(character) >= 0
        || Character.getType(character) == Character.CURRENCY_SYMBOL;
  }

  /** The ASCII character that this one stands for, or -1. */
  private static int counterpart(int codePoint) {
    if (codePoint == '−' || (codePoint >= '‐' && codePoint <= '–')) {
      return '-';
    }
    if (codePoint >= '！' && codePoint <= '～') {
      return codePoint - FULL_WIDTH_OFFSET;
    }
    if (Character.isDigit(codePoint)) {
      return '0' + Character.digit(codePoint, 10);
    }
    return codePoint == '’' ? '\'' : WhiteSpace.is(codePoint) ? ' ' : -1;
  }
}
