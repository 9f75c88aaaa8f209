package io.mrspec.core.input;

import io.mrspec.core.internal.bytes.EightBytes;
import java.util.Arrays;

/**
 * Counts a block's line ends and notices what else it holds, in one pass that the JIT compiler
 * turns into vector instructions, as in {@link ByteMarks}.
 *
 * <pre>each byte of lanes: [past ASCII: 1 bit][a quote: 1 bit][line ends: 6 bits]</pre>
 */
final class BlockSurvey {
  private static final int WORDS = 256;
  private static final int WINDOW = WORDS * Long.BYTES;
  private static final int MOST_WINDOWS = 0x3F;
  private static final long TOP = EightBytes.TOP_BITS;
  private static final long LOW = ~TOP;
  private static final long LINE_FEEDS = EightBytes.repeat('\n');
  private static final long RETURNS = EightBytes.repeat('\r');
  private static final long QUOTES = EightBytes.repeat('"');
  private static final long COUNTS = EightBytes.repeat(MOST_WINDOWS);
  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

  private final WordCopier copier = new WordCopier();
  private final long[] words = new long[WORDS];
  private final long[] following = new long[WORDS];
  private final long[] lanes = new long[WORDS];
  private final byte[] lastWindow = new byte[WINDOW + 1];
  private int lineEnds;
  private long seen;

  /** Looks at {@code [0, to)}, which must not stop inside a CRLF. */
  void take(byte[] bytes, int to) {
    lineEnds = 0;
    seen = 0;
    int at = 0;
    for (int windows = 1; to - at > WINDOW; windows++, at += WINDOW) {
      addWindow(bytes, at);
      if (windows % MOST_WINDOWS == 0) {
        emptyLanes();
      }
    }
    System.arraycopy(bytes, at, lastWindow, 0, to - at);
    Arrays.fill(lastWindow, to - at, lastWindow.length, (byte) 0);
    addWindow(lastWindow, 0);
    emptyLanes();
  }

  int lineEnds() {
    return lineEnds;
  }

  TextInput.Content content() {
    return new TextInput.Content((seen & TOP) == 0, (seen & TOP >>> 1) == 0);
  }

  private void addWindow(byte[] bytes, int at) {
    copier.copy(bytes, at, words, WORDS);
    copier.copy(bytes, at + 1, following, WORDS);
    tally(words, following, lanes);
  }

  /** A CRLF counts at its LF. */
  private static void tally(long[] words, long[] following, long[] lanes) {
    for (int index = 0; index < words.length; index++) {
      long word = words[index];
      long next = following[index];
      long low = word & LOW;
      long ascii = ~word & TOP;
      long beforeFeed = ~((((next & LOW) ^ LINE_FEEDS) + LOW) | next);
      long ends = ~(((low ^ LINE_FEEDS) + LOW) & (((low ^ RETURNS) + LOW) | beforeFeed)) & ascii;
      long quotes = ~((low ^ QUOTES) + LOW) & ascii;
      lanes[index] = (lanes[index] + (ends >>> 7)) | quotes >>> 1 | (word & TOP);
    }
  }

  private void emptyLanes() {
    long any = 0;
    int total = 0;
    for (long lane : lanes) {
      long counts = lane & COUNTS;
      long pairs = (counts & EVEN_BYTES) + ((counts >>> 8) & EVEN_BYTES);
      total += (int) ((pairs * 0x0001000100010001L) >>> 48);
      any |= lane;
    }
    Arrays.fill(lanes, 0);
    lineEnds += total;
    seen |= any;
  }
}
