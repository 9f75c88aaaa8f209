package io.mrspec.core.format;

import io.mrspec.core.input.ByteMarks;
import io.mrspec.core.input.ByteMarks.Kind;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WhiteSpace;

/**
 * Sorts a window of a block into kinds of bytes. Each array has a bit set for each chunk of 64
 * bytes, in which the first byte is the lowest bit.
 */
final class ByteBits {
  private static final Kind QUOTE = Kind.of('"');

  /** LF and CR, and all that lies outside the text. */
  final long[] lineEnds = new long[ByteMarks.CHUNKS];

  /** The separator; for white space, all of it that is ASCII. */
  final long[] separators = new long[ByteMarks.CHUNKS];

  final long[] quotes = new long[ByteMarks.CHUNKS];

  private final long[] wideLeads = new long[ByteMarks.CHUNKS];
  private final ByteMarks marks = new ByteMarks();
  private final byte separator;
  private final Kind separatorKind;
  private final boolean spaced;
  private byte[] bytes = {};
  private boolean mayHoldQuotes;
  private boolean mayHoldWideSpaces;
  private int to;
  private int windowFrom;
  private int chunkCount;

  ByteBits(Separator separator) {
    this.separator = (byte) separator.character();
    spaced = separator.isWhiteSpace();
    separatorKind = spaced ? Kind.ASCII_SPACE : Kind.of(separator.character());
  }

  /** Takes a block that ends at {@code end}, and has its padding after that. */
  void setBlock(byte[] block, int end, TextInput.Content content) {
    mayHoldQuotes = !content.lacksQuotes();
    mayHoldWideSpaces = spaced && !content.isAscii();
    bytes = block;
    to = end;
    chunkCount = 0;
  }

  /** Returns the chunk that holds a place. The bytes before it are outside the text from now on. */
  int moveTo(int place) {
    if (place < windowFrom || place >= startOf(chunkCount)) {
      load(place);
    }
    int chunk = (place - windowFrom) / Long.SIZE;
    leaveOut(chunk, (1L << (place - startOf(chunk))) - 1);
    return chunk;
  }

  int chunkCount() {
    return chunkCount;
  }

  int startOf(int chunk) {
    return windowFrom + chunk * Long.SIZE;
  }

  /** If not, {@link #quotes} means nothing. */
  boolean mayHoldQuotes() {
    return mayHoldQuotes;
  }

  boolean mayHoldWideSpaces() {
    return mayHoldWideSpaces;
  }

  /**
   * Clears the bits of those bytes that follow a separator and one space, as in {@code "a", "b"}.
   */
  long withoutThoseAfterPadding(int chunk, long places) {
    long rest = places;
    for (; rest != 0; rest &= rest - 1) {
      int at = startOf(chunk) + Long.numberOfTrailingZeros(rest);
      if (at < 2 || bytes[at - 1] != ' ' || bytes[at - 2] != separator) {
        break;
      }
    }
    return rest;
  }

  /** Its lowest bit is where a chunk's first white space past ASCII starts. */
  long wideSpacesIn(int chunk) {
    long rest = wideLeads[chunk];
    while (rest != 0
        && WhiteSpace.lengthAt(bytes, startOf(chunk) + Long.numberOfTrailingZeros(rest)) == 0) {
      rest &= rest - 1;
    }
    return rest;
  }

  private void load(int at) {
    windowFrom = at;
    chunkCount = marks.load(bytes, at, to);
    marks.mark(Kind.LINE_END, lineEnds, separatorKind, separators);
    if (mayHoldQuotes) {
      marks.mark(QUOTE, quotes);
    }
    if (mayHoldWideSpaces) {
      marks.mark(Kind.WIDE_SPACE_LEAD, wideLeads);
    }
    leaveOut(chunkCount - 1, ByteMarks.past(startOf(chunkCount - 1), to));
  }

  private void leaveOut(int chunk, long outside) {
    lineEnds[chunk] |= outside;
    quotes[chunk] &= ~outside;
    wideLeads[chunk] &= ~outside;
  }
}
