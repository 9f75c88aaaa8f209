package io.mrspec.core.format;

import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.Optional;

/** A series of blocks of whole lines, each followed by {@code TextInput.PADDING} readable bytes. */
interface Blocks {
  /** Makes {@code block} a view of the next one. False at the end. */
  boolean next(Bytes block) throws IOException;

  /** What the block may hold. */
  TextInput.Content content();

  /** Why the block, which is then one line, is no text. Its invalid bytes have been replaced. */
  default Optional<String> fault() {
    return Optional.empty();
  }

  /** The line of the block's byte {@code at}. A split counts from its own first line. */
  long lineOf(int at);

  /** The file's number for such a line, which in a later split is dear. */
  default long lineInFile(long line) throws IOException {
    return line;
  }

  /** The file, as messages show it. */
  String name() throws IOException;

  /** Hears that a line ends inside quotes, and throws if the record can't be followed. */
  void beforeLineBreakInCell() throws IOException;
}
