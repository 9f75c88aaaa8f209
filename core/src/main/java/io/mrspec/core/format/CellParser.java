package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Gives the cells of one column of one file their type, whatever the format. */
public abstract sealed class CellParser
    permits TextParser, NumberParser, BooleanParser, TimeParser {
  final Column column;
  final CellStyle.Basis basis;
  final MissingMarks marks;

  private final Bytes[] givenMarks;
  private final Bytes cell = new Bytes(0);
  private final Bytes trimmed = new Bytes(0);

  CellParser(Column column, CellStyle.Basis basis, InputOptions options) {
    this.column = column;
    this.basis = basis;
    marks = options.missingMarks();
    givenMarks =
        options.missing().stream().map(each -> new Bytes().append(each)).toArray(Bytes[]::new);
  }

  public static CellParser of(Column column, FileFormat.Request request) {
    return of(column, request, List::of);
  }

  /** The file's first cells in the column are asked for only if one has two readings. */
  static CellParser of(Column column, FileFormat.Request request, Supplier<List<String>> first) {
    return of(column, request, first, request.options().table().mark());
  }

  private static CellParser of(
      Column column, FileFormat.Request request, Supplier<List<String>> first, DecimalMark mark) {
    CellStyle style = request.styles().getOrDefault(column.name(), CellStyle.GIVEN);
    Supplier<Habits> habits = Habits.shownBy(first, new Habits(style.habits()));
    InputOptions options = request.options();
    return switch (column.type()) {
      case TEXT -> new TextParser(column, style.basis(), options);
      case NUMBER, FLOAT -> new NumberParser(column, style.basis(), options, mark, habits);
      case BOOLEAN -> new BooleanParser(column, style.basis(), options);
      case DATE, TIMESTAMP -> new TimeParser(column, style.basis(), options, habits);
      case CELLS -> throw new IllegalArgumentException("only a Table can read " + column);
    };
  }

  /** For a format whose numbers always have a decimal point. */
  public static CellParser withPoint(Column column, FileFormat.Request request) {
    return of(column, request, List::of, DecimalMark.POINT);
  }

  /**
   * The general way, which sets a row's value whatever it was.
   *
   * @throws BadRowException that names the column and the cell
   */
  public final void parse(Bytes text, Vector into, int row) {
    parse(text, into, row, "");
  }

  /** {@code place} follows the cell in a refusal: " in column 3". */
  final void parse(Bytes text, Vector into, int row, String place) {
    try {
      read(text, into, row);
    } catch (BadRowException e) {
      throw new BadRowException(
          Cells.shown(column.name())
              + " '"
              + Cells.shown(text.toString())
              + "'"
              + place
              + " "
              + e.reason());
    }
  }

  final void parseAll(CellRun cells, Vector into) {
    for (int row = 0; givenMarks.length > 0 && row < cells.size; row++) {
      if (isGivenMark(cell.view(cells.bytes, cells.from[row], cells.to[row]))) {
        cells.to[row] = cells.from[row];
      }
    }
    readAll(cells, into);
  }

  /** Whether each of these cells is a bad record, however it is quoted or capitalized. */
  final boolean refusesAll(List<String> cells) {
    return column.type() != Column.Type.TEXT
        && cells.stream()
            .allMatch(each -> isWord(each) && !marks.holdsText(new Bytes().append(each)));
  }

  /** The fast way. It gives each cell that it is not sure of to {@link #readOdd}. */
  abstract void readAll(CellRun cells, Vector into);

  /**
   * Reads a cell that is not empty, and has its padding. It is trimmed unless it is text.
   *
   * @return false if it is not of the type
   * @throws BadRowException that goes on from the cell's text
   */
  abstract boolean tryRead(Bytes text, Vector into, int row);

  /** Goes on from a cell's text: "is not a number". */
  abstract String mismatch();

  final void readOdd(CellRun cells, Vector into, int row) {
    try {
      read(cell.view(cells.bytes, cells.from[row], cells.to[row]), into, row);
    } catch (BadRowException e) {
      cells.refused.accept(row);
    }
  }

  /** Does so for each row that is {@link Packed#NONE}. */
  final void readOdd(CellRun cells, long[] packed, Vector into) {
    for (int row = 0; (row = nextUnread(packed, row, cells.size)) < cells.size; row++) {
      readOdd(cells, into, row);
    }
  }

  static int nextUnread(long[] packed, int start, int end) {
    for (int row = start; row < end; row++) {
      if (packed[row] == Packed.NONE) {
        return row;
      }
    }
    return end;
  }

  /** How the user gives the column another type. */
  final String byTypes(String type) {
    return "-p 'types=" + Cells.shown(column.name()) + ": " + type + "'";
  }

  private void read(Bytes text, Vector into, int row) {
    into.setMissing(row);
    boolean isText = column.type() == Column.Type.TEXT;
    Bytes value = text.length() == 0 || isText ? text : Cells.trimmed(text, trimmed);
    if (value.length() == 0 || isGivenMark(value) || tryRead(value, into, row)) {
      return;
    }
    if (!marks.holdsText(value)) {
      throw new BadRowException(
          mismatch()
              + "; if it marks a missing value, say so with -p missing=, or else read the column as text, with "
              + byTypes("text"));
    }
  }

  /** No value starts with a letter, but for these and dates, which have digits too. */
  private boolean isWord(String text) {
    boolean isDate = this instanceof TimeParser && Moment.mayBeIn(new Bytes().append(text));
    return !text.isEmpty()
        && Character.isLetter(text.charAt(0))
        && !isDate
        && !Set.of("true", "false", "inf", "infinity").contains(Names.fold(text));
  }

  private boolean isGivenMark(Bytes text) {
    for (Bytes mark : givenMarks) {
      if (mark.sameAs(text)) {
        return true;
      }
    }
    return false;
  }
}
