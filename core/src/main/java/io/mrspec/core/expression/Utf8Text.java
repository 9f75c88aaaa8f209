package io.mrspec.core.expression;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import java.util.Arrays;

/** Finds places in UTF-8. They are indexes of the text's array. */
final class Utf8Text {
  private Utf8Text() {}

  static int characters(Bytes text) {
    int count = 0;
    for (int at = text.from(); at < text.to(); at++) {
      count += startsCharacter(text.array()[at]) ? 1 : 0;
    }
    return count;
  }

  /** The place so many characters after another, or the end. */
  static int skip(Bytes text, int from, long characters) {
    int at = from;
    long left = characters;
    while (left > 0
        && at < text.to()
        && (EightBytes.word(text.array(), at, text.to()) & EightBytes.TOP_BITS) == 0) {
      int step = (int) Math.min(left, Math.min(Long.BYTES, text.to() - at));
      at += step;
      left -= step;
    }
    for (; left > 0 && at < text.to(); left--) {
      do {
        at++;
      } while (at < text.to() && !startsCharacter(text.array()[at]));
    }
    return at;
  }

  /** The start of the character that ends at a place. */
  static int before(Bytes text, int end) {
    int at = end - 1;
    while (at > text.from() && !startsCharacter(text.array()[at])) {
      at--;
    }
    return at;
  }

  /** Where a part is next found, or -1. */
  static int find(Bytes text, int from, Bytes part) {
    if (part.length() == 0) {
      return from;
    }
    byte first = part.byteAt(0);
    for (int at = from; at <= text.to() - part.length(); at++) {
      if (text.array()[at] == first && holdsAt(text, at, part)) {
        return at;
      }
    }
    return -1;
  }

  static boolean holdsAt(Bytes text, int at, Bytes part) {
    return at >= text.from()
        && at <= text.to() - part.length()
        && Arrays.equals(
            text.array(), at, at + part.length(), part.array(), part.from(), part.to());
  }

  private static boolean startsCharacter(byte next) {
    return (next & 0xC0) != 0x80;
  }
}
