package io.mrspec.core.format;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;

/** Lines in memory, as a series of one block. */
final class OneBlock implements Blocks {
  private final String name;
  private final Bytes text;
  private boolean isServed;
  private long line;
  private int counted;

  /** The text must be in its own array, to which padding is added. */
  OneBlock(String name, Bytes text, long firstLine) {
    this.name = name;
    this.text = text;
    this.line = firstLine;
  }

  @Override
  public boolean next(Bytes block) {
    if (isServed) {
      return false;
    }
    block.view(text.reserve(TextInput.PADDING), 0, text.length());
    isServed = true;
    return true;
  }

  @Override
  public TextInput.Content content() {
    return TextInput.Content.ANY;
  }

  /** Places must be asked for in order. */
  @Override
  public long lineOf(int at) {
    line += Lines.count(text.array(), counted, at);
    counted = at;
    return line;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void beforeLineBreakInCell() {}
}
