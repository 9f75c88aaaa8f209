package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.ByteMarks;
import io.mrspec.core.input.ByteMarks.Kind;
import io.mrspec.core.input.WhiteSpace;

/** The words between white space. */
final class SpacedWords implements WordRuns.Classes {
  private final ByteMarks marks = new ByteMarks();

  /** Bits for the next chunk, of a white space character that began before it. */
  private long spilledBits;

  @Override
  public int mark(byte[] bytes, int from, int to, long[] starts, long[] goesOn) {
    int chunks = marks.load(bytes, from, to);
    marks.mark(Kind.ASCII_SPACE, starts);
    marks.mark(Kind.WIDE_SPACE_LEAD, goesOn);
    for (int chunk = 0; chunk < chunks; chunk++) {
      long spaces = starts[chunk];
      if ((goesOn[chunk] | spilledBits) != 0) {
        spaces |= wideSpaces(bytes, from + chunk * Long.SIZE, to, goesOn[chunk]);
      }
      starts[chunk] = ~spaces;
      goesOn[chunk] = ~spaces;
    }
    return chunks;
  }

  private long wideSpaces(byte[] bytes, int at, int to, long leads) {
    long bits = spilledBits;
    spilledBits = 0;
    for (long rest = leads & ~ByteMarks.past(at, to); rest != 0; rest &= rest - 1) {
      int index = Long.numberOfTrailingZeros(rest);
      long character = (1L << WhiteSpace.lengthAt(bytes, at + index)) - 1;
      bits |= character << index;
      spilledBits |= character >>> 1 >>> (63 - index);
    }
    return bits;
  }
}
