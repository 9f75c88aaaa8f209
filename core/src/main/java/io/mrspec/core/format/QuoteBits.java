package io.mrspec.core.format;

/**
 * Follows RFC 4180's quotes through a text, 64 bytes at a time, on the sets of {@link ByteBits}.
 */
final class QuoteBits {
  /** Where a quote stands inside a cell, text follows a closing quote, or a line ends in quotes. */
  long irregular;

  private long insideBefore;
  private long closingBefore;
  private long gapBefore;
  private long anyQuotes;
  private long anyDoubled;

  /** Starts anew, at the start of a line. */
  void reset() {
    insideBefore = 0;
    closingBefore = 0;
    gapBefore = 1;
    anyQuotes = 0;
    anyDoubled = 0;
  }

  /** The kind of quotes met since the reset. */
  Line.Quotes seen() {
    return anyDoubled != 0
        ? Line.Quotes.DOUBLED
        : anyQuotes != 0 ? Line.Quotes.AROUND : Line.Quotes.NONE;
  }

  /**
   * Clears the cuts that lie in quotes, in the next chunks. Returns the first chunk in which
   * something is {@link #irregular}, or else their end.
   */
  int follow(ByteBits bits, int first, int end, long[] cuts) {
    for (int chunk = first; chunk < end; chunk++) {
      long quotes = bits.quotes[chunk];
      long gaps = bits.separators[chunk] | bits.lineEnds[chunk];
      long inside = parityUpTo(quotes) ^ insideBefore;
      long opening = quotes & inside;
      long afterClosing = (quotes ^ opening) << 1 | closingBefore;
      long stray = opening & ~(gaps << 1 | gapBefore | afterClosing);
      long broken = (afterClosing & ~(gaps | opening)) | (bits.lineEnds[chunk] & inside);
      cuts[chunk] &= ~inside;
      insideBefore = inside >> 63;
      closingBefore = (quotes ^ opening) >>> 63;
      gapBefore = gaps >>> 63;
      anyQuotes |= quotes;
      anyDoubled |= opening & afterClosing;
      if ((stray | broken) != 0
          && (irregular = bits.withoutThoseAfterPadding(chunk, stray) | broken) != 0) {
        return chunk;
      }
    }
    return end;
  }

  private static long parityUpTo(long bits) {
    long parity = bits ^ bits << 1;
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ parity << 32;
  }
}
