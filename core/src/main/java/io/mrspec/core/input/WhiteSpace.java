package io.mrspec.core.input;

/** Unicode's {@code White_Space} property, on valid UTF-8. */
public final class WhiteSpace {
  private WhiteSpace() {}

  public static boolean is(int codePoint) {
    if (codePoint < 0x80) {
      return codePoint == ' ' || (codePoint >= '\t' && codePoint <= '\r');
    }
    return codePoint == 0x85 || Character.isSpaceChar(codePoint);
  }

  /** The length in bytes of the white space character at {@code at}, or 0 if there is none. */
  public static int lengthAt(byte[] bytes, int at) {
    int lead = bytes[at] & 0xFF;
    if (lead < 0x80) {
      return is(lead) ? 1 : 0;
    }
    if (lead == 0xC2) {
      return is(bytes[at + 1] & 0xFF) && bytes[at + 1] < 0 ? 2 : 0;
    }
    if (lead < 0xE1 || lead > 0xE3) {
      return 0;
    }
    return is((lead & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F)) ? 3 : 0;
  }
}
