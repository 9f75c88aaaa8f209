package io.mrspec.core.format;

import io.mrspec.core.row.BadRowException;
import io.mrspec.core.text.Counts;

/**
 * How far a row may differ from the table's width.
 *
 * @param endsInValue whether the last column of the first record holds no word
 */
record RowShape(Separator separator, int width, boolean mayBeRagged, boolean endsInValue) {

  /** Drops a row's empty cells past the last column, and refuses a row of another shape. */
  void fit(Line row) {
    if (row.size() != width) {
      fitOtherSize(row);
    }
  }

  /**
   * Whether words such as {@code Provisional} follow a value in the last column. Had a cell of two
   * words shifted the row, the first of them would be that value. A unit would change its meaning.
   */
  static boolean hasRemark(Line row, int width) {
    if (row.size() <= width || !holdsValue(row, width - 1)) {
      return false;
    }
    return !holdsValue(row, width) && !Units.isUnit(row.text(width));
  }

  /** Whether the cell is a number, or a mark such as {@code ---} in the place of one. */
  static boolean holdsValue(Line row, int index) {
    if (index < 0 || index >= row.size()) {
      return false;
    }
    String text = row.text(index);
    return Cells.standsForNumber(text) || text.codePoints().noneMatch(Character::isLetter);
  }

  /** What is wrong with a row of another size. */
  String misfit(Line row) {
    return "the line has "
        + Counts.of(row.size(), "cell")
        + " separated by "
        + separator.shown()
        + ", but the table has "
        + width
        + " columns";
  }

  private void fitOtherSize(Line row) {
    row.dropEmptyCellsPast(width);
    boolean spaced = separator.isWhiteSpace();
    boolean differs = row.size() > width || (row.size() < width && spaced);
    if (!differs || mayBeRagged || (spaced && endsInValue && hasRemark(row, width))) {
      return;
    }
    String cure =
        row.size() > width
            ? "put a cell that holds the separator in quotes"
            : "write \"\" for an empty cell";
    throw new BadRowException(misfit(row) + "; " + cure);
  }
}
