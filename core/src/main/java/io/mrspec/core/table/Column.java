package io.mrspec.core.table;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.text.Counts;
import java.util.Locale;
import java.util.Set;

/** One column of one file, with the part that it plays: {@code phone}, say. */
public final class Column {
  /** No header or unit has such a name, so a first record that holds one is not skipped. */
  private static final Set<String> FAILED_NUMBERS =
      Set.of(
          "nan",
          "null",
          "n/a",
          "inf",
          "-inf",
          "infinity",
          "-infinity",
          "#n/a",
          "#div/0!",
          "#value!",
          "#ref!",
          "#num!");

  private final String role;
  private final int number;
  private final String name;
  private final Bytes cell = new Bytes(0);

  Column(String role, int number, String name) {
    this.role = role;
    this.number = number;
    this.name = name;
  }

  String role() {
    return role;
  }

  /** From 1; negative from the end of each row. */
  public int number() {
    return number;
  }

  /** Its header cell, or empty text. */
  public String name() {
    return name;
  }

  /** Its index among the row's cells, from 0. The row may lack that cell. */
  public int indexIn(Row row) {
    return indexAmong(row.size());
  }

  /** The same for any row of so many cells. */
  public int indexAmong(int size) {
    return number > 0 ? number - 1 : size + number;
  }

  public boolean isIn(Row row) {
    return Math.abs(number) <= row.size();
  }

  /** The row's cell, as {@link Row#cell} gives it. The next call reuses the result. */
  public Bytes cell(Row row) throws BadRowException {
    if (!isIn(row)) {
      throw absentFrom(row.size());
    }
    return row.cell(indexIn(row), cell);
  }

  /** The row's cell, which is empty if the row lacks it. */
  public Bytes cellOrEmpty(Row row) {
    return isIn(row) ? row.cell(indexIn(row), cell) : cell.view(cell.array(), 0, 0);
  }

  /** Whether the cell starts like a number, or is what a program writes where one failed. */
  public boolean startsLikeNumber(Row row) {
    Bytes text = cellOrEmpty(row);
    return Cells.startsLikeNumber(text)
        || FAILED_NUMBERS.contains(text.toString().toLowerCase(Locale.ROOT));
  }

  /**
   * A refusal of one of its cells.
   *
   * @param problem goes on from the cell's text, as in "is not a number"
   */
  public BadRowException refusal(Bytes text, String problem) {
    String shown = Cells.shown(text.toString());
    return new BadRowException(role + " '" + shown + "' in column " + number + " " + problem);
  }

  BadRowException absentFrom(int size) {
    return new BadRowException(
        "the line has "
            + Counts.of(size, "cell")
            + ", but '"
            + role
            + "' should be in column "
            + number);
  }
}
