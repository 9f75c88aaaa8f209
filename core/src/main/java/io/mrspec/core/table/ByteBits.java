package io.mrspec.core.table;

import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.record.EightBytes;

/** Sorts 64 bytes of a block into kinds, as bit sets in which the first byte is the lowest bit. */
final class ByteBits {
  private static final long TOP = EightBytes.TOP_BITS;
  private static final long LOW = ~TOP;
  private static final long LINE_FEEDS = EightBytes.repeat('\n');
  private static final long RETURNS = EightBytes.repeat('\r');
  private static final long QUOTES = EightBytes.repeat('"');
  private static final long SPACES = EightBytes.repeat(' ');

  private final long separatorWord;
  private final boolean spaced;
  private byte[] bytes = {};
  private int scannedAt;

  /** LF and CR. */
  long lineEnds;

  /** The separator; for white space, all of it that is ASCII. */
  long separators;

  long quotes;

  /** Where white space past ASCII starts, if white space is the separator. */
  long wideSpaces;

  ByteBits(Separator separator) {
    separatorWord = EightBytes.repeat(separator.character());
    spaced = separator.isWhiteSpace();
  }

  void setBlock(byte[] block) {
    bytes = block;
  }

  /**
   * Clears the bits of those bytes that follow a separator and one space, as in {@code "a", "b"}.
   */
  long withoutThoseAfterPadding(long places) {
    long rest = places;
    for (; rest != 0; rest &= rest - 1) {
      int at = scannedAt + Long.numberOfTrailingZeros(rest);
      if (at < 2 || bytes[at - 1] != ' ' || bytes[at - 2] != (byte) separatorWord) {
        break;
      }
    }
    return rest;
  }

  /** Looks at the block's 64 bytes from {@code at}. Those from {@code to} on count as line ends. */
  void scan(int at, int to) {
    scannedAt = at;
    long ends = 0;
    long cuts = 0;
    long noQuote = TOP;
    long any = 0;
    for (int shift = 0; shift < Long.SIZE; shift += Long.BYTES) {
      long word = EightBytes.word(bytes, at + shift);
      long low = word & LOW;
      long ascii = ~word & TOP;
      long notEnd = differs(low, LINE_FEEDS) & differs(low, RETURNS);
      long notCut = spaced ? notWhiteSpace(low) : differs(low, separatorWord);
      ends |= EightBytes.packMarks(~notEnd & ascii) << shift;
      cuts |= EightBytes.packMarks(~notCut & ascii) << shift;
      noQuote &= differs(low, QUOTES) | word;
      any |= word;
    }
    long past = to - at < Long.SIZE ? -1L << (to - at) : 0;
    lineEnds = ends | past;
    separators = cuts;
    quotes = noQuote == TOP ? 0 : quotes(bytes, at) & ~past;
    wideSpaces = spaced && (any & TOP) != 0 ? wideSpaces(bytes, at, past) : 0;
  }

  /** Sets the top bit of each seven-bit byte that differs. The other bits mean nothing. */
  private static long differs(long low, long pattern) {
    return (low ^ pattern) + LOW;
  }

  private static long notWhiteSpace(long low) {
    long fromTab = low + EightBytes.repeat(0x80 - '\t');
    long pastReturn = low + EightBytes.repeat(0x80 - '\r' - 1);
    return differs(low, SPACES) & (~fromTab | pastReturn);
  }

  private static long quotes(byte[] bytes, int at) {
    return equalBits(bytes, at, -1L, QUOTES);
  }

  /** White space past ASCII starts with the byte C2, E1, E2 or E3. */
  private static long wideSpaces(byte[] bytes, int at, long past) {
    long leads =
        equalBits(bytes, at, -1L, EightBytes.repeat(0xC2))
            | equalBits(bytes, at, EightBytes.repeat(0xFC), EightBytes.repeat(0xE0));
    for (leads &= ~past; leads != 0; leads &= leads - 1) {
      if (WhiteSpace.lengthAt(bytes, at + Long.numberOfTrailingZeros(leads)) > 0) {
        return Long.lowestOneBit(leads);
      }
    }
    return 0;
  }

  private static long equalBits(byte[] bytes, int at, long mask, long pattern) {
    long bits = 0;
    for (int shift = 0; shift < Long.SIZE; shift += Long.BYTES) {
      long word = EightBytes.word(bytes, at + shift) & mask;
      bits |= EightBytes.packMarks(EightBytes.marksEqual(word, pattern)) << shift;
    }
    return bits;
  }
}
