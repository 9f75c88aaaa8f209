package io.mrspec.core.input;

/** Where a mapper's input may be cut into blocks and splits. */
public enum Cut {
  /** After a line end. */
  LINE("line"),
  /** After a line end, or in a line too long for one block, after any white space. */
  WORD("word");

  private final String unit;

  Cut(String unit) {
    this.unit = unit;
  }

  String unit() {
    return unit;
  }
}
