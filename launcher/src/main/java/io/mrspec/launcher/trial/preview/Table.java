package io.mrspec.launcher.trial.preview;

import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;

/** Rows of text in aligned columns, cut to fit a terminal on which some characters are wide. */
final class Table {
  static final int WIDTH = 100;

  private static final String INDENT = "    ";
  private static final String GAP = "  ";
  private static final String CUT = "...";

  /** A column is not narrowed past this, which holds a timestamp. */
  private static final int NARROWEST = 19;

  /** More than any cell can show, even of characters that take no room. */
  private static final int MAX_CELL_CHARACTERS = 1000;

  private final List<List<String>> rows = new ArrayList<>();

  Table(List<String> headings) {
    add(headings);
  }

  void add(List<String> cells) {
    rows.add(
        cells.stream()
            .map(
                cell ->
                    Shown.escaped(
                        org.apache.commons.lang3.StringUtils.left(cell, MAX_CELL_CHARACTERS)))
            .toList());
  }

  List<String> lines() {
    int[] widths = widths();
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(INDENT);
      for (int column = 0; column < widths.length; column++) {
        String cell = fit(row.get(column), widths[column]);
        line.append(cell).append(" ".repeat(widths[column] - width(cell))).append(GAP);
      }
      lines.add(line.toString().stripTrailing());
    }
    List<String> leftOut = rows.get(0).subList(widths.length, rows.get(0).size());
    if (!leftOut.isEmpty()) {
      lines.add(
          fit(
              INDENT
                  + "with "
                  + Counts.of(leftOut.size(), "more column")
                  + ": "
                  + String.join(", ", leftOut),
              WIDTH));
    }
    return lines;
  }

  static int width(String text) {
    return text.codePoints().map(Table::width).sum();
  }

  /** The text, or as much of its start as leaves room to say that it was cut. */
  static String fit(String text, int room) {
    if (width(text) <= room) {
      return text;
    }
    int end = 0;
    for (int used = CUT.length();
        used + width(text.codePointAt(end)) <= room;
        end = text.offsetByCodePoints(end, 1)) {
      used += width(text.codePointAt(end));
    }
    return text.substring(0, end) + CUT;
  }

  /**
   * The widths of the first columns, as many as can be read. Each is as wide as its cells, and then
   * the widest are narrowed until all fit.
   */
  private int[] widths() {
    int[] all = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(all, column -> Math.min(WIDTH, Math.max(all[column], width(row.get(column)))));
    }
    int count = 0;
    for (int used = INDENT.length() - GAP.length();
        count < all.length && (used += GAP.length() + Math.min(all[count], NARROWEST)) <= WIDTH; ) {
      count++;
    }
    int[] widths = Arrays.copyOf(all, count);
    for (int excess =
            Arrays.stream(widths).sum()
                + INDENT.length()
                + GAP.length() * (widths.length - 1)
                - WIDTH;
        excess > 0;
        excess--) {
      widths[
          IntStream.range(0, widths.length)
              .boxed()
              .max(Comparator.comparingInt(column -> widths[column]))
              .orElseThrow()]--;
    }
    return widths;
  }

  /** Hadoop's version of jline is older than the emoji. */
  private static int width(int codePoint) {
    return codePoint >= 0x1F300 && codePoint <= 0x1FAFF
        ? 2
        : Math.max(0, WCWidth.wcwidth(codePoint));
  }
}
