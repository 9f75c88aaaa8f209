package io.mrspec.core.input;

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
}
