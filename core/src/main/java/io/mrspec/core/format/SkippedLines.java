package io.mrspec.core.format;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import java.io.IOException;

/** Passes over a file's first lines, in whichever split they lie. */
public final class SkippedLines {
  private final TextInput input;
  private final int skip;
  private final long firstLine;
  private boolean hasBegun;
  private boolean arePast;

  /** Those that the option {@code skip} covers. */
  public SkippedLines(TextInput input, int skip) {
    this(input, skip, skip + 1L);
  }

  /** All before a line of the file's head. */
  SkippedLines(TextInput input, int skip, long firstLine) {
    this.input = input;
    this.skip = skip;
    this.firstLine = firstLine;
  }

  /** Where the rest starts in the input's block. */
  public int restOfBlock() throws IOException {
    int from = input.from();
    if (!hasBegun) {
      hasBegun = true;
      // Line numbers are dear far into a file, and not needed there.
      arePast =
          firstLine == 1
              || (!input.startsFile()
                  && Head.of(input.file(), skip).endsBefore(input.offsetOf(from)));
    }
    if (!arePast) {
      byte[] bytes = input.bytes();
      int to = input.to();
      for (long line = input.lineOf(from); line < firstLine && from < to; line++) {
        from = Lines.next(bytes, Lines.end(bytes, from, to), to);
      }
      arePast = from < to;
    }
    return from;
  }
}
