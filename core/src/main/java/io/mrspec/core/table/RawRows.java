package io.mrspec.core.table;

/**
 * A stretch of lines for a {@link TableReader.Shortcut}: cells are found by number and never
 * trimmed, so that a mapper's own loop can read them with no object in between.
 *
 * <pre>{@code
 * int cell = rows.firstCell(line) + rows.indexOf(column);
 * read(rows.bytes(), rows.from(cell), rows.to(cell));
 * }</pre>
 */
public final class RawRows {
  /** What {@link #firstCell} returns for a line that is not as wide as the table. */
  public static final int IRREGULAR = -1;

  private final byte[] bytes;
  private final int[] edges;
  private final int[] lines;
  private final int size;
  private final int width;
  private final boolean spaced;
  private final boolean hasQuotes;

  /** Takes the lists of a {@link CellIndex} that has met no doubled quote. */
  RawRows(
      byte[] bytes,
      int[] edges,
      int[] lines,
      int size,
      int width,
      boolean spaced,
      boolean hasQuotes) {
    this.bytes = bytes;
    this.edges = edges;
    this.lines = lines;
    this.size = size;
    this.width = width;
    this.spaced = spaced;
    this.hasQuotes = hasQuotes;
  }

  /** The number of lines. */
  public int size() {
    return size;
  }

  /** The number of cells in a regular line. */
  public int width() {
    return width;
  }

  /** The array that holds the cells. {@link Cells#PADDING} bytes can be read after each. */
  public byte[] bytes() {
    return bytes;
  }

  /** What to add to a line's first cell to get that of a column, which the table must have. */
  public int indexOf(Column column) {
    return column.number() > 0 ? column.number() - 1 : width + column.number();
  }

  /** The number of the line's first cell, or {@link #IRREGULAR}. */
  public int firstCell(int line) {
    int first = lines[line];
    int last = lines[line + 1];
    // After white space at a line's end, the last cell is none.
    if (last - first != width || (spaced && (bytes[edges[last] - 1] & 0xFF) <= ' ')) {
      return IRREGULAR;
    }
    CellIndex.skipLineEnds(bytes, edges, first);
    return first;
  }

  /** Where a cell starts, after any quote. */
  public int from(int cell) {
    int from = edges[cell] + 1;
    return hasQuotes && bytes[from] == '"' ? from + 1 : from;
  }

  /** Where a cell ends, before any quote. */
  public int to(int cell) {
    int to = edges[cell + 1];
    return hasQuotes && bytes[edges[cell] + 1] == '"' ? to - 1 : to;
  }

  /** Whether a cell has text, and that is all of {@code [from, to)}. */
  public boolean isTrimmed(int from, int to) {
    return from < to
        && Cells.trimmedStart(bytes, from, to) == from
        && Cells.trimmedEnd(bytes, from, to) == to;
  }
}
