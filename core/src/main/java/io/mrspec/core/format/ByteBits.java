package io.mrspec.core.format;

import io.mrspec.core.input.ByteMarks;
import io.mrspec.core.input.ByteMarks.Kind;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WhiteSpace;
import java.util.Arrays;

/** Sorts 64 bytes of a block into kinds, as bit sets in which the first byte is the lowest bit. */
final class ByteBits {
  private static final Kind QUOTE = Kind.of('"');

  private final ByteMarks marks = new ByteMarks();
  private final byte separator;
  private final Kind separatorKind;
  private final boolean spaced;
  private final long[] windowEnds = new long[ByteMarks.CHUNKS];
  private final long[] windowSeparators = new long[ByteMarks.CHUNKS];
  private final long[] windowQuotes = new long[ByteMarks.CHUNKS];
  private final long[] windowLeads = new long[ByteMarks.CHUNKS];
  private byte[] bytes = {};
  private TextInput.Content content = TextInput.Content.ANY;
  private int to;
  private int windowFrom;
  private int windowTo;
  private int scannedAt;

  /** LF and CR. */
  long lineEnds;

  /** The separator; for white space, all of it that is ASCII. */
  long separators;

  long quotes;

  /** Where the first white space past ASCII starts, if white space is the separator. */
  long wideSpaces;

  ByteBits(Separator separator) {
    this.separator = (byte) separator.character();
    spaced = separator.isWhiteSpace();
    separatorKind = spaced ? Kind.ASCII_SPACE : Kind.of(separator.character());
  }

  /** Takes a block that ends at {@code end}, and has its padding after that. */
  void setBlock(byte[] block, int end, TextInput.Content held) {
    content = held;
    Arrays.fill(windowQuotes, 0);
    Arrays.fill(windowLeads, 0);
    bytes = block;
    to = end;
    windowTo = 0;
  }

  /**
   * Where to start scanning for a place: at it, or up to 63 bytes before, in the window at hand.
   */
  int startFor(int place) {
    if (place < windowFrom || place >= windowTo) {
      load(place);
    }
    return place - (place - windowFrom) % Long.SIZE;
  }

  /**
   * Clears the bits of those bytes that follow a separator and one space, as in {@code "a", "b"}.
   */
  long withoutThoseAfterPadding(long places) {
    long rest = places;
    for (; rest != 0; rest &= rest - 1) {
      int at = scannedAt + Long.numberOfTrailingZeros(rest);
      if (at < 2 || bytes[at - 1] != ' ' || bytes[at - 2] != separator) {
        break;
      }
    }
    return rest;
  }

  /**
   * Looks at the 64 bytes from {@code at}, which is a start or follows the last scan.
   *
   * @param skipped the bytes that count as line ends, as do those past the block's end
   */
  void scan(int at, long skipped) {
    if (at == windowTo) {
      load(at);
    }
    scannedAt = at;
    int chunk = ((at - windowFrom) >>> 6) & (ByteMarks.CHUNKS - 1);
    long outside = skipped | ByteMarks.past(at, to);
    lineEnds = windowEnds[chunk] | outside;
    separators = windowSeparators[chunk];
    quotes = windowQuotes[chunk] & ~outside;
    long leads = windowLeads[chunk] & ~outside;
    wideSpaces = leads == 0 ? 0 : firstWideSpace(leads);
  }

  private void load(int at) {
    windowFrom = at;
    windowTo = at + marks.load(bytes, at, to) * Long.SIZE;
    marks.mark(Kind.LINE_END, windowEnds);
    marks.mark(separatorKind, windowSeparators);
    if (!content.lacksQuotes()) {
      marks.mark(QUOTE, windowQuotes);
    }
    if (spaced && !content.isAscii()) {
      marks.mark(Kind.WIDE_SPACE_LEAD, windowLeads);
    }
  }

  private long firstWideSpace(long leads) {
    for (long rest = leads; rest != 0; rest &= rest - 1) {
      if (WhiteSpace.lengthAt(bytes, scannedAt + Long.numberOfTrailingZeros(rest)) > 0) {
        return Long.lowestOneBit(rest);
      }
    }
    return 0;
  }
}
