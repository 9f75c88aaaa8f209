package io.mrspec.core.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The text of a split of a bzip2 file. It starts after the first line end in the blocks that start
 * in the split, and runs through the first line end in those that start after it.
 *
 * <p>Packed data can look like a mark by chance. So whatever goes wrong, the file is read again as
 * a whole, and that reader says whether it is damaged.
 */
final class Bzip2Split extends BulkStream {
  private final InputStream stored;
  private final TextRange range;
  private @Nullable Bzip2Blocks blocks;
  private InputStream block = new BufferedInputStream(InputStream.nullInputStream());
  private boolean isPastEnd;
  private boolean isAfterReturn;
  private boolean hasEnded;

  /** The stream stands at the range's start, and runs to the file's end. */
  Bzip2Split(InputStream stored, TextRange range) {
    this.stored = stored;
    this.range = range;
  }

  @Override
  int readSome(byte[] into, int from, int length) throws IOException {
    try {
      if (blocks == null) {
        blocks = new Bzip2Blocks(stored, range.start());
        if (range.start() > 0) {
          skipLine(blocks);
        }
      }
      int next = hasEnded ? -1 : peek(blocks);
      if (next < 0 || (isAfterReturn && next != '\n')) {
        return -1;
      }
      if (!isPastEnd) {
        return block.read(into, from, length);
      }
      into[from] = (byte) block.read();
      hasEnded = next == '\n';
      isAfterReturn = next == '\r';
      return 1;
    } catch (IOException | RuntimeException e) {
      throw (IOException) new WholeFileNeededException(range.file().name()).initCause(e);
    }
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  /** If that takes it past its own blocks, the split has no line. */
  private void skipLine(Bzip2Blocks blocks) throws IOException {
    int last = 0;
    for (int next; last != '\n' && (next = peek(blocks)) >= 0; last = block.read()) {
      if (last == '\r' && next != '\n') {
        return;
      }
      if (isPastEnd) {
        hasEnded = true;
        return;
      }
    }
  }

  private int peek(Bzip2Blocks blocks) throws IOException {
    while (true) {
      block.mark(1);
      int next = block.read();
      block.reset();
      byte[] following = next < 0 ? blocks.next(range.end()) : null;
      if (following == null) {
        return next;
      }
      block = new BufferedInputStream(Bzip2Blocks.unpack(following));
      isPastEnd = blocks.blockStart() >= range.end();
    }
  }
}
