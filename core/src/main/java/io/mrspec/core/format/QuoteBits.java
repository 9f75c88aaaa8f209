package io.mrspec.core.format;

/**
 * Follows RFC 4180's quotes through a text, 64 bytes at a time, on the sets of {@link ByteBits}.
 */
final class QuoteBits {
  /** The bytes in quotes: from an opening quote up to, but not with, its closing one. */
  long inside;

  /** Where a quote stands inside a cell, text follows a closing quote, or a line ends in quotes. */
  long irregular;

  private long closingBefore;
  private Line.Quotes seen = Line.Quotes.NONE;

  /** Starts anew, at the start of a line. */
  void reset() {
    inside = 0;
    irregular = 0;
    closingBefore = 0;
    seen = Line.Quotes.NONE;
  }

  /** The kind of quotes met since the reset. */
  Line.Quotes seen() {
    return seen;
  }

  /**
   * Moves on by 64 bytes.
   *
   * @param gaps the separators and line ends
   * @param gapBefore 1 if the byte before these was one, else 0
   */
  void follow(ByteBits bits, long gaps, long gapBefore) {
    long quotes = bits.quotes;
    long parity = quotes;
    for (int shift = 1; shift < Long.SIZE; shift *= 2) {
      parity ^= parity << shift;
    }
    inside = parity ^ (inside >> 63);
    long opening = quotes & inside;
    long closing = quotes & ~inside;
    long afterClosing = closing << 1 | closingBefore;
    long afterGap = gaps << 1 | gapBefore;
    closingBefore = closing >>> 63;
    irregular =
        bits.withoutThoseAfterPadding(opening & ~(afterGap | afterClosing))
            | (afterClosing & ~(gaps | opening))
            | (bits.lineEnds & inside);
    if ((opening & afterClosing) != 0) {
      seen = Line.Quotes.DOUBLED;
    } else if (seen == Line.Quotes.NONE) {
      seen = Line.Quotes.AROUND;
    }
  }

  /** Whether there is nothing to follow in these bytes. */
  boolean isIdle(ByteBits bits) {
    return (bits.quotes | inside | closingBefore) == 0;
  }
}
