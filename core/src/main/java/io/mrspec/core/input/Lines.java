package io.mrspec.core.input;

import io.mrspec.core.internal.bytes.EightBytes;

/** Finds line ends: LF, CRLF and a lone CR. */
public final class Lines {
  private static final long LINE_FEEDS = EightBytes.repeat('\n');
  private static final long RETURNS = EightBytes.repeat('\r');

  private Lines() {}

  public static boolean isEnd(byte value) {
    return value == '\n' || value == '\r';
  }

  /** The index of the first line end in {@code [from, to)}, or {@code to}. */
  public static int end(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at);
      long ends =
          EightBytes.marksFirstBelow(word ^ LINE_FEEDS, 1)
              | EightBytes.marksFirstBelow(word ^ RETURNS, 1);
      if (ends != 0) {
        return at + EightBytes.firstMark(ends);
      }
    }
    while (at < to && !isEnd(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Where the next line starts, given what {@link #end} returned. */
  public static int next(byte[] bytes, int end, int to) {
    if (end >= to) {
      return to;
    }
    return bytes[end] == '\r' && end + 1 < to && bytes[end + 1] == '\n' ? end + 2 : end + 1;
  }

  /** Whether {@code [from, to)} holds nothing but white space, or the Ctrl-Z of DOS. */
  public static boolean isBlank(byte[] bytes, int from, int to) {
    for (int at = from, length; at < to; at += length) {
      length = bytes[at] > ' ' ? 0 : bytes[at] == 0x1A ? 1 : WhiteSpace.lengthAt(bytes, at);
      if (length == 0) {
        return false;
      }
    }
    return true;
  }

  /** The first place from {@code at} on that holds no line end. There must be one. */
  public static int pastEnds(byte[] bytes, int at) {
    int place = at;
    while (isEnd(bytes[place])) {
      place++;
    }
    return place;
  }

  /** Where the line that holds {@code at} starts, at {@code from} or later. */
  public static int start(byte[] bytes, int from, int at) {
    int start = at;
    while (start > from && !isEnd(bytes[start - 1])) {
      start--;
    }
    return start;
  }

  /** The number of line ends in {@code [from, to)}, which must not stop inside a CRLF. */
  public static int count(byte[] bytes, int from, int to) {
    int count = 0;
    int at = from;
    for (; at < to - Long.BYTES; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at);
      long ends = EightBytes.marksEqual(word, LINE_FEEDS);
      long returns = EightBytes.marksEqual(word, RETURNS);
      if (returns != 0) {
        ends |= returns & ~EightBytes.marksEqual(EightBytes.word(bytes, at + 1), LINE_FEEDS);
      }
      count += Long.bitCount(ends);
    }
    for (; at < to; at++) {
      if (isEnd(bytes[at]) && next(bytes, at, to) == at + 1) {
        count++;
      }
    }
    return count;
  }
}
