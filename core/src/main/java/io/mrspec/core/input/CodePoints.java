package io.mrspec.core.input;

import io.mrspec.core.internal.bytes.EightBytes;

/** Reads code points from valid UTF-8. */
public final class CodePoints {
  private CodePoints() {}

  /** The length in bytes of the character that starts with this byte. */
  public static int length(byte lead) {
    return lead >= 0 ? 1 : Integer.numberOfLeadingZeros(~(lead << 24));
  }

  public static int at(byte[] bytes, int at, int to) {
    byte lead = bytes[at];
    if (lead >= 0) {
      return lead;
    }
    int length = length(lead);
    int codePoint = lead & (0x7F >> length);
    for (int next = at + 1; next < Math.min(at + length, to); next++) {
      codePoint = codePoint << 6 | (bytes[next] & 0x3F);
    }
    return codePoint;
  }

  /** Where the first character past ASCII starts in {@code [from, to)}, or {@code to}. */
  public static int firstWide(byte[] bytes, int from, int to) {
    return Utf8.skipAscii(bytes, from, to);
  }

  /** Where the first character of {@code [from, to)} ends. */
  public static int endOfFirst(byte[] bytes, int from, int to) {
    return from == to ? to : Math.min(to, from + length(bytes[from]));
  }

  /**
   * Copies {@code [from, to)} to a place, which may be the same, with its ASCII letters in lower
   * case. Says whether all of it is ASCII.
   */
  public static boolean lowerAscii(byte[] bytes, int from, int to, byte[] target, int place) {
    long any = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at);
      EightBytes.put(target, place + at - from, lower(word));
      any |= word;
    }
    for (; at < to; at++) {
      target[place + at - from] = (byte) lower(bytes[at]);
      any |= bytes[at];
    }
    return (any & EightBytes.TOP_BITS) == 0;
  }

  private static long lower(long word) {
    long capitals = EightBytes.marksBelow(word, 'Z' + 1) & ~EightBytes.marksBelow(word, 'A');
    // A mark is bit 7 of its byte, and lower case is bit 5.
    return word | capitals >>> 2;
  }
}
