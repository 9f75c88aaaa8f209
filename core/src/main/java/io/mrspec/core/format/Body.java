package io.mrspec.core.format;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a table's records look like, by which its header is told from them and from a title. */
final class Body {
  private static final int MOST_TELLING_ROWS = 16;
  private static final int MOST_TELLING_COLUMNS = 200;

  private final int size;
  private final int filledSize;
  private final BitSet numeric = new BitSet();

  /** Later rows count for more, since titles come first. */
  Body(List<HeadRow> rows) {
    size = usualSize(rows);
    List<Line> usual = rows.stream().map(HeadRow::cells).filter(row -> row.size() == size).toList();
    filledSize = usual.stream().mapToInt(Line::filledSize).max().orElse(size);
    List<Line> last =
        usual.subList(Math.max(usual.size() / 2, usual.size() - MOST_TELLING_ROWS), usual.size());
    for (int index = 0; index < Math.min(size, MOST_TELLING_COLUMNS); index++) {
      int balance = 0;
      boolean hasNumber = false;
      for (Line row : last) {
        boolean isNumber = Cells.startsLikeNumber(row.utf8(index));
        hasNumber |= isNumber;
        balance += isNumber ? 1 : row.isEmpty(index) ? 0 : -1;
      }
      numeric.set(index, hasNumber && balance >= 0);
    }
  }

  /** The number of cells in most records. */
  int size() {
    return size;
  }

  /** The same, less those at the end that are empty in all. */
  int filledSize() {
    return filledSize;
  }

  boolean hasNumbers() {
    return !numeric.isEmpty();
  }

  /** A title that a spreadsheet padded with separators does not span the table. */
  boolean isSpannedBy(HeadRow row) {
    return row.cells().size() >= filledSize && 2 * row.cells().filledSize() > filledSize;
  }

  /** Whether the row has no number, and a word over a column of them. */
  boolean isPlainlyNamedBy(HeadRow row) {
    return !row.hasNumber() && isSpannedBy(row) && !fitsNumbers(row.cells());
  }

  boolean couldHold(HeadRow row) {
    return row.cells().size() >= filledSize
        && row.cells().filledSize() <= size
        && fitsNumbers(row.cells());
  }

  /** Whether the row is plainly one of units, or a rule of dashes. */
  boolean hasUnitsIn(HeadRow row, MissingMarks marks) {
    Line cells = row.cells();
    if (row.hasNumber()) {
      return false;
    }
    boolean hasNoKey = cells.texts().stream().allMatch(cell -> cell.isEmpty() || cell.equals("-"));
    return cells.texts().stream().allMatch(Units::isUnit)
        && numeric.stream()
            .anyMatch(
                index ->
                    index < cells.size()
                        && !marks.holdsText(cells.utf8(index))
                        && (hasNoKey || !Cells.standsForNumber(cells.text(index))));
  }

  private boolean fitsNumbers(Line row) {
    return numeric.stream()
        .allMatch(
            index ->
                index >= row.size()
                    || row.isEmpty(index)
                    || Cells.standsForNumber(row.text(index)));
  }

  private static int usualSize(List<HeadRow> rows) {
    Map<Integer, Integer> weights = new HashMap<>();
    int usual = 1;
    int heaviest = 0;
    for (int index = 0; index < rows.size(); index++) {
      int size = rows.get(index).cells().size();
      int weight = weights.merge(size, index + 1, Integer::sum);
      if (size > 1 && weight > heaviest) {
        usual = size;
        heaviest = weight;
      }
    }
    return usual;
  }
}
