package io.mrspec.core.format;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WholeFileNeededException;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.Optional;

/** The blocks of a file or a split, from the line of the file's first record on. */
final class SplitBlocks implements Blocks {
  private final TextInput input;
  private final SkippedLines header;
  private final boolean isWholeFile;
  private long startOffset = -1;

  SplitBlocks(TextInput input, long firstLine, boolean isWholeFile) {
    this.input = input;
    this.header = new SkippedLines(input, firstLine - 1);
    this.isWholeFile = isWholeFile;
    // Such a line may open or close a quote, and so takes other lines with it.
    input.serveInvalidLines();
  }

  /** Makes {@code into} the input's block, with its invalid bytes replaced. */
  static Bytes validBlock(TextInput input, Bytes into) {
    into.view(input.bytes(), input.from(), input.to());
    if (input.fault().isEmpty()) {
      return into;
    }
    Bytes replaced = new Bytes().append(into.toString());
    return into.view(replaced.reserve(TextInput.PADDING), 0, replaced.length());
  }

  @Override
  public boolean next(Bytes block) throws IOException {
    if (!input.next()) {
      return false;
    }
    int from = input.from();
    startOffset = startOffset < 0 ? input.offsetOf(from) : startOffset;
    int start = header.restOfBlock();
    if (start == from) {
      validBlock(input, block);
      return true;
    }
    if (input.fault().isPresent()) {
      input.reject(from, Lines.end(input.bytes(), from, input.to()), input.fault().get());
    }
    block.view(input.bytes(), start, input.to());
    return true;
  }

  @Override
  public Optional<String> fault() {
    return input.fault();
  }

  @Override
  public TextInput.Content content() {
    return input.content();
  }

  @Override
  public long lineOf(int at) {
    return input.lineInSplit(input.fault().isPresent() ? input.from() : at);
  }

  @Override
  public long lineInFile(long line) throws IOException {
    return input.lineInFile(line);
  }

  @Override
  public String name() throws IOException {
    return input.file().name();
  }

  @Override
  public void beforeLineBreakInCell() throws IOException {
    if (!isWholeFile) {
      throw new WholeFileNeededException(name());
    }
  }

  /** Where the first block lay in the file. */
  long startOffset() {
    return startOffset;
  }
}
