package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.record.EightBytes;
import java.io.IOException;

/**
 * Finds the words between white space. It makes a bit for each of 64 bytes, on for white space, and
 * lists the places where the bits change, so that no branch depends on a word's length.
 */
final class SpacedWords {
  private static final int STRETCH = 1 << 12;
  private static final long SPACES = EightBytes.repeat(' ');

  /** Starts and ends of words, in turn. */
  private final int[] edges = new int[STRETCH + 2 * Long.SIZE];

  /** Bits for the next 64 bytes, of a white space character that began before them. */
  private long spilledBits;

  /** The block must be followed by {@code TextInput.PADDING} readable bytes. */
  void find(byte[] bytes, int from, int to, WordSink sink)
      throws IOException, InterruptedException {
    long spaceBefore = 1;
    int count = 0;
    spilledBits = 0;
    // Runs one byte past the end, which counts as white space and so ends the last word.
    for (int at = from; at <= to; at += Long.SIZE) {
      long spaces = spaceBits(bytes, at, to);
      count = listEdges(spaces ^ (spaces << 1 | spaceBefore), at, count);
      spaceBefore = spaces >>> 63;
      if (count >= STRETCH) {
        count = emit(bytes, count, sink);
      }
    }
    emit(bytes, count, sink);
  }

  private long spaceBits(byte[] bytes, int at, int to) {
    long bits = 0;
    long any = 0;
    for (int shift = 0; shift < Long.SIZE; shift += Long.BYTES) {
      long word = EightBytes.word(bytes, at + shift);
      long controls = EightBytes.marksBelow(word, '\r' + 1) & ~EightBytes.marksBelow(word, '\t');
      bits |= EightBytes.packMarks(controls | EightBytes.marksEqual(word, SPACES)) << shift;
      any |= word;
    }
    if ((any & EightBytes.TOP_BITS) != 0) {
      bits |= wideSpaceBits(bytes, at, to);
    }
    return to - at < Long.SIZE ? bits | -1L << (to - at) : bits;
  }

  /** White space past ASCII starts with the byte C2, E1, E2 or E3. */
  private long wideSpaceBits(byte[] bytes, int at, int to) {
    long leads = 0;
    for (int shift = 0; shift < Long.SIZE; shift += Long.BYTES) {
      long word = EightBytes.word(bytes, at + shift);
      long marks =
          EightBytes.marksEqual(word, EightBytes.repeat(0xC2))
              | EightBytes.marksEqual(word & EightBytes.repeat(0xFC), EightBytes.repeat(0xE0));
      leads |= EightBytes.packMarks(marks) << shift;
    }
    long bits = spilledBits;
    spilledBits = 0;
    for (; leads != 0; leads &= leads - 1) {
      int index = Long.numberOfTrailingZeros(leads);
      long character = at + index < to ? (1L << WhiteSpace.lengthAt(bytes, at + index)) - 1 : 0;
      bits |= character << index;
      spilledBits |= character >>> 1 >>> (63 - index);
    }
    return bits;
  }

  private int listEdges(long changes, int at, int count) {
    int total = count + Long.bitCount(changes);
    long rest = changes;
    // Eight at a time, some of them rubbish past the total, to spare the loop's misprediction.
    for (int next = count; next < total; next += 8) {
      for (int step = 0; step < 8; step++) {
        edges[next + step] = at + Long.numberOfTrailingZeros(rest);
        rest &= rest - 1;
      }
    }
    return total;
  }

  /** Hands on the whole words, and returns how many edges are left: one, if a word is open. */
  private int emit(byte[] bytes, int count, WordSink sink)
      throws IOException, InterruptedException {
    for (int edge = 0; edge + 1 < count; edge += 2) {
      sink.add(bytes, edges[edge], edges[edge + 1]);
    }
    edges[0] = edges[count & ~1];
    return count & 1;
  }
}
