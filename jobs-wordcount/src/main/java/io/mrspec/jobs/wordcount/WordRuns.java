package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.ByteMarks;
import io.mrspec.core.input.SumBatch;
import java.io.IOException;

/**
 * Finds words that start with a character of one class, and go on through those of another. It
 * works on a bit for each byte, so that no branch depends on a word's length.
 */
final class WordRuns {
  /** Says which bytes of a text start a word, and which go on with one. */
  interface Classes {
    /**
     * Marks the window at {@code from} in the layout of {@link ByteMarks}, and returns its number
     * of chunks. A text's windows come in order. No word may start or end inside a character.
     */
    int mark(byte[] bytes, int from, int to, long[] starts, long[] goesOn);
  }

  /** The most words that are handed on at once, with the room that listing them needs. */
  static final int CAPACITY = (ByteMarks.CHUNKS + 2) * Long.SIZE;

  private final Classes classes;
  private final long[] starts = new long[ByteMarks.CHUNKS];
  private final long[] ends = new long[ByteMarks.CHUNKS];

  WordRuns(Classes classes) {
    this.classes = classes;
  }

  /** The block must be followed by {@code TextInput.PADDING} readable bytes. */
  void find(byte[] bytes, int from, int to, WordSink sink)
      throws IOException, InterruptedException {
    SumBatch words = sink.batch();
    int open = 0;
    // Runs one byte past the end, which ends the last word.
    for (int at = from, chunks; at <= to; at += chunks * Long.SIZE) {
      chunks = classes.mark(bytes, at, to, starts, ends);
      long inText = ~ByteMarks.past(at + (chunks - 1) * Long.SIZE, to);
      starts[chunks - 1] &= inText;
      ends[chunks - 1] &= inText;
      findEdges(chunks, open);
      int started = list(starts, chunks, at, words.from, open);
      int ended = list(ends, chunks, at, words.to, 0);
      int openStart = words.from[ended];
      sink.addAll(bytes, ended);
      words.from[0] = openStart;
      open = started - ended;
    }
  }

  /**
   * Turns the marks of the two classes into those of each word's first byte, and of the one after
   * its last.
   */
  private void findEdges(int chunks, long open) {
    long carry = open;
    for (int chunk = 0; chunk < chunks; chunk++) {
      long mayStart = starts[chunk];
      long mayGoOn = ends[chunk];
      // A word spreads through the bytes that may go on as a carry does through a sum.
      long either = mayStart | mayGoOn;
      long afterWordByte = (either + mayStart + carry) ^ either ^ mayStart;
      long goesOn = afterWordByte & mayGoOn;
      starts[chunk] = mayStart & ~goesOn;
      ends[chunk] = afterWordByte & ~mayGoOn;
      carry = (mayStart | goesOn) >>> 63;
    }
  }

  /** Appends the places of the marks to a list of {@code count}, and returns its new size. */
  private static int list(long[] marks, int chunks, int at, int[] places, int count) {
    int size = count;
    for (int chunk = 0; chunk < chunks; chunk++) {
      size = ByteMarks.list(marks[chunk], at + chunk * Long.SIZE, places, size);
    }
    return size;
  }
}
