package io.mrspec.core.format;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import java.io.IOException;

/** Passes over a file's first lines, in whichever split they lie. */
public final class SkippedLines {
  private final TextInput input;
  private final long count;

  /** How many of them are this split's or a later one's; -1 until a block has shown its start. */
  private long left = -1;

  public SkippedLines(TextInput input, long count) {
    this.input = input;
    this.count = count;
  }

  /** Where the rest starts in the input's block. */
  public int restOfBlock() throws IOException {
    left = left < 0 ? count - input.linesBeforeSplit(count) : left;
    int from = input.from();
    if (left > 0) {
      byte[] bytes = input.bytes();
      int to = input.to();
      for (long line = input.lineInSplit(from); line <= left && from < to; line++) {
        from = Lines.next(bytes, Lines.end(bytes, from, to), to);
      }
      left = from < to ? 0 : left;
    }
    return from;
  }
}
