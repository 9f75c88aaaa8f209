package io.mrspec.core.input;

import io.mrspec.core.internal.bytes.EightBytes;

/** Finds invalid UTF-8 without decoding it, by table 3-7 of the Unicode standard. */
public final class Utf8 {
  private static final int STRIDE = 4 * Long.BYTES;

  /** The length of a byte order mark. */
  static final int MARK_BYTES = 3;

  private Utf8() {}

  /** The index of the first byte in {@code [from, to)} that starts no character, or {@code to}. */
  public static int firstInvalid(byte[] bytes, int from, int to) {
    int at = firstInvalidOrMark(bytes, from, to);
    while (isMark(bytes, at, to)) {
      at = firstInvalidOrMark(bytes, at + MARK_BYTES, to);
    }
    return at;
  }

  static boolean isMark(byte[] bytes, int at, int to) {
    return to - at >= MARK_BYTES
        && bytes[at] == (byte) 0xEF
        && bytes[at + 1] == (byte) 0xBB
        && bytes[at + 2] == (byte) 0xBF;
  }

  /**
   * The index of the first byte in {@code [from, to)} that starts no character, or that starts a
   * byte order mark after a line end; or else {@code to}.
   */
  static int firstInvalidOrMark(byte[] bytes, int from, int to) {
    for (int at = from, length; at < to; at += length) {
      if (bytes[at] >= 0) {
        at = skipAscii(bytes, at, to);
        if (at == to || (isMark(bytes, at, to) && Lines.isEnd(bytes[at - 1]))) {
          return at;
        }
      }
      length = characterLength(bytes, at, to);
      if (length == 0) {
        return at;
      }
    }
    return to;
  }

  static int skipAscii(byte[] bytes, int from, int to) {
    int at = from;
    while (at <= to - STRIDE && isAscii(bytes, at)) {
      at += STRIDE;
    }
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long marks = EightBytes.word(bytes, at) & EightBytes.TOP_BITS;
      if (marks != 0) {
        return at + EightBytes.firstMark(marks);
      }
    }
    while (at < to && bytes[at] >= 0) {
      at++;
    }
    return at;
  }

  private static boolean isAscii(byte[] bytes, int at) {
    long any =
        EightBytes.word(bytes, at)
            | EightBytes.word(bytes, at + 8)
            | EightBytes.word(bytes, at + 16)
            | EightBytes.word(bytes, at + 24);
    return (any & EightBytes.TOP_BITS) == 0;
  }

  private static int characterLength(byte[] bytes, int at, int to) {
    int lead = bytes[at] & 0xFF;
    if (lead < 0xE0) {
      return lead >= 0xC2 && at + 1 < to && isTrail(bytes[at + 1]) ? 2 : 0;
    }
    int length = lead < 0xF0 ? 3 : 4;
    if (lead > 0xF4 || at + length > to) {
      return 0;
    }
    int second = bytes[at + 1] & 0xFF;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    boolean valid =
        second >= lowest
            && second <= highest
            && isTrail(bytes[at + 2])
            && isTrail(bytes[at + length - 1]);
    return valid ? length : 0;
  }

  private static boolean isTrail(byte value) {
    return (value & 0xC0) == 0x80;
  }
}
