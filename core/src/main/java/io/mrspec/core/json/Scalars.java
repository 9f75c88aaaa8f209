package io.mrspec.core.json;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;

/**
 * Finds where a string, a number, {@code true}, {@code false} or {@code null} ends. Each method
 * gives {@link #NONE} unless the value is surely valid and ends by the limit, after which a block's
 * padding must follow.
 */
final class Scalars {
  static final int NONE = -1;

  /** Jackson refuses a number of a thousand digits. */
  private static final int LONGEST_NUMBER = 100;

  private static final long TWOS = EightBytes.repeat(2);
  private static final long BACKSLASHES = EightBytes.repeat('\\');
  private static final long TRUE = new Bytes().append("true").wordAt(0);
  private static final long FALSE = new Bytes().append("false").wordAt(0);
  private static final long NULL = new Bytes().append("null").wordAt(0);

  private Scalars() {}

  static int end(byte[] bytes, int from, int limit) {
    byte first = bytes[from];
    if (first == '"') {
      return stringEnd(bytes, from, limit);
    }
    if (first <= '9') {
      return numberEnd(bytes, from, limit);
    }
    int length = first == 'f' ? 5 : 4;
    long word = EightBytes.word(bytes, from, from + length);
    return (word == TRUE || word == FALSE || word == NULL) && from + length <= limit
        ? from + length
        : NONE;
  }

  /** The first quote, backslash or control character from a place on, or else the limit or more. */
  static int plainEnd(byte[] bytes, int from, int limit) {
    int at = from;
    for (; at < limit; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at);
      // Flipping one bit puts the quote just after the control characters.
      long marks =
          EightBytes.marksFirstBelow(word ^ TWOS, ' ' + 1)
              | EightBytes.marksFirstBelow(word ^ BACKSLASHES, 1);
      if (marks != 0) {
        return at + EightBytes.firstMark(marks);
      }
    }
    return at;
  }

  static int numberEnd(byte[] bytes, int from, int limit) {
    int start = bytes[from] == '-' ? from + 1 : from;
    int at = digitsEnd(bytes, start, limit);
    if (at == NONE || (bytes[start] == '0' && at > start + 1)) {
      return NONE;
    }
    if (bytes[at] == '.' && (at = digitsEnd(bytes, at + 1, limit)) == NONE) {
      return NONE;
    }
    if ((bytes[at] | ' ') == 'e') {
      at = digitsEnd(bytes, bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1, limit);
    }
    return at - from > LONGEST_NUMBER ? NONE : at;
  }

  private static int stringEnd(byte[] bytes, int from, int limit) {
    int at = plainEnd(bytes, from + 1, limit);
    while (at < limit && bytes[at] == '\\') {
      int length = escapeLength(bytes, at);
      if (length == 0) {
        return NONE;
      }
      at = plainEnd(bytes, at + length, limit);
    }
    return at < limit && bytes[at] == '"' ? at + 1 : NONE;
  }

  private static int escapeLength(byte[] bytes, int at) {
    if (bytes[at + 1] != 'u') {
      return "\"\\/bfnrt".indexOf(bytes[at + 1]) >= 0 ? 2 : 0;
    }
    for (int digit = at + 2; digit < at + 6; digit++) {
      if (bytes[digit] < 0 || Character.digit(bytes[digit], 16) < 0) {
        return 0;
      }
    }
    return 6;
  }

  /** After one digit at least. */
  private static int digitsEnd(byte[] bytes, int from, int limit) {
    for (int at = from; at <= limit; at += Long.BYTES) {
      long others = ~EightBytes.marksDigits(EightBytes.word(bytes, at)) & EightBytes.TOP_BITS;
      if (others != 0) {
        int end = at + EightBytes.firstMark(others);
        return end > from && end <= limit ? end : NONE;
      }
    }
    return NONE;
  }
}
