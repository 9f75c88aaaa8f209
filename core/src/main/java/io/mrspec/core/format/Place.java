package io.mrspec.core.format;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.text.Counts;
import java.util.List;

/** One column of one file, with the part that it plays: {@code phone}, say. */
final class Place {
  private final String role;
  private final int number;
  private final String name;
  private final Bytes cell = new Bytes(0);
  private boolean holdsNumbers;

  Place(String role, int number, String name) {
    this.role = role;
    this.number = number;
    this.name = name;
  }

  /** A row's cells in those of the columns that hold no numbers, or else in the first. */
  static List<String> keyOf(Line row, List<Place> columns) {
    List<Place> texts = columns.stream().filter(column -> !column.holdsNumbers).toList();
    return (texts.isEmpty() ? columns.stream().limit(1) : texts.stream())
        .map(column -> column.cellOrEmpty(row).toString())
        .toList();
  }

  void markAsNumbers() {
    holdsNumbers = true;
  }

  /** Its role and where it is, in words. */
  String place() {
    return role + " in column " + number + (number < 0 ? " (from the end)" : "");
  }

  /** Ends a refusal whose cause may be that this is the wrong column. */
  String howToChoose() {
    return "; if that is the wrong column, choose another with -p " + role + "=";
  }

  String role() {
    return role;
  }

  /** From 1; negative from the end of each row. */
  int number() {
    return number;
  }

  /** Its header cell, or empty text. */
  String name() {
    return name;
  }

  /** Its index among the row's cells, from 0. The row may lack that cell. */
  int indexIn(Line row) {
    return indexAmong(row.size());
  }

  /** The same for any row of so many cells. */
  int indexAmong(int size) {
    return number > 0 ? number - 1 : size + number;
  }

  boolean isIn(Line row) {
    return Math.abs(number) <= row.size();
  }

  /** The row's cell, as {@link Line#cell} gives it. The next call reuses the result. */
  Bytes cell(Line row) {
    if (!isIn(row)) {
      throw new BadRowException(absentFrom(row.size()) + howToChoose());
    }
    return row.cell(indexIn(row), cell);
  }

  /** The row's cell, which is empty if the row lacks it. */
  Bytes cellOrEmpty(Line row) {
    return isIn(row) ? row.cell(indexIn(row), cell) : cell.view(cell.array(), 0, 0);
  }

  List<String> cellsIn(List<Line> rows) {
    return rows.stream().filter(this::isIn).map(row -> row.text(indexIn(row))).toList();
  }

  /** Whether the cell starts like a number, or is what a program writes where one failed. */
  boolean startsLikeNumber(Line row) {
    return Cells.standsForNumber(cellOrEmpty(row).toString());
  }

  /**
   * A refusal of one of its cells.
   *
   * @param problem goes on from the cell's text, as in "is not a number"
   */
  BadRowException refusal(Bytes text, String problem) {
    String shown = Cells.shown(text.toString());
    return new BadRowException(role + " '" + shown + "' in column " + number + " " + problem);
  }

  /** The same for what a reader of the cell's text has thrown. */
  BadRowException refusal(Bytes text, BadRowException problem) {
    BadRowException refusal = refusal(text, problem.reason());
    return problem.isAmbiguous() ? refusal.asAmbiguous() : refusal;
  }

  String absentFrom(int size) {
    return "the line has "
        + Counts.of(size, "cell")
        + ", but '"
        + role
        + "' should be in column "
        + number;
  }
}
