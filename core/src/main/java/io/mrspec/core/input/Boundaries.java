package io.mrspec.core.input;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/** Moves a split's edge to a place where the file may be cut. Both neighbours find the same one. */
final class Boundaries {
  private static final int WINDOW = 1 << 13;

  private final FSDataInputStream file;
  private final long length;
  private final Cut cut;
  private final byte[] window = new byte[WINDOW + 1];

  Boundaries(FSDataInputStream file, long length, Cut cut) {
    this.file = file;
    this.length = length;
    this.cut = cut;
  }

  long atOrAfter(long position) throws IOException {
    if (position == 0 || position >= length) {
      return Math.min(position, length);
    }
    // Spaces count only from a block's length on, so that ordinary lines stay whole.
    long spacesFrom = cut == Cut.WORD ? position + FileBlocks.BLOCK_BYTES : Long.MAX_VALUE;
    for (long start = position - 1; start < length; start += WINDOW) {
      int count = (int) Math.min(window.length, length - start);
      file.readFully(start, window, 0, count);
      for (int at = 0; at < Math.min(count, WINDOW); at++) {
        if (Lines.isEnd(window[at])) {
          return start + Lines.next(window, at, count);
        }
        // Not before what may be a byte order mark, which would seem to start a line.
        if (start + at >= spacesFrom
            && (window[at] == ' ' || window[at] == '\t')
            && window[at + 1] != (byte) 0xEF) {
          return start + at + 1;
        }
      }
    }
    return length;
  }
}
