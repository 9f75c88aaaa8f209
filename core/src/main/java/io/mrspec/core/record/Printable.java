package io.mrspec.core.record;

import io.mrspec.core.internal.bytes.EightBytes;

/** A key or value that can write its text without making a {@code String}. */
public interface Printable {
  /** Appends what {@code toString} returns, as UTF-8. */
  void print(Bytes line);

  /**
   * Appends a cell of tab-separated output: in quotes only if it would not read back without them,
   * since it starts with one, or holds a tab or a line break.
   */
  static void printCell(Bytes cell, Bytes line) {
    if (cell.length() > 0 && (cell.byteAt(0) == '"' || holdsTabOrBreak(cell))) {
      line.append('"').append(cell.toString().replace("\"", "\"\"")).append('"');
    } else {
      line.append(cell);
    }
  }

  /** What something prints, for its {@code toString}. */
  static String text(Printable printable) {
    Bytes line = new Bytes();
    printable.print(line);
    return line.toString();
  }

  private static boolean holdsTabOrBreak(Bytes cell) {
    int at = cell.from();
    while ((at = EightBytes.firstBelow('\r' + 1, cell.array(), at, cell.to())) < cell.to()) {
      byte control = cell.array()[at++];
      if (control == '\t' || control == '\n' || control == '\r') {
        return true;
      }
    }
    return false;
  }
}
