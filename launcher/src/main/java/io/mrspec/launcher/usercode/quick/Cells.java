package io.mrspec.launcher.usercode.quick;

import java.util.Arrays;

/** The result of {@code String.split}, as it grows. */
final class Cells {
  private static final int USUAL_COUNT = 16;

  private final String text;
  private String[] cells = new String[USUAL_COUNT];
  private int count;

  Cells(String text) {
    this.text = text;
  }

  void add(int from, int to) {
    if (count == cells.length) {
      cells = Arrays.copyOf(cells, 2 * count);
    }
    cells[count++] = text.substring(from, to);
  }

  /** With a limit of 0, a text that has been cut loses the empty cells at its end. */
  String[] withLast(int from, int limit) {
    add(from, text.length());
    while (limit == 0 && from > 0 && count > 0 && cells[count - 1].isEmpty()) {
      count--;
    }
    return Arrays.copyOf(cells, count);
  }
}
