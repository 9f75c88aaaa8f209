package io.mrspec.core.format;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One of a file's first rows, kept.
 *
 * @param fault why its quotes can't be read; its cells are then those of the line without quotes
 */
record HeadRow(long line, String text, Line cells, Optional<String> fault) {

  /** The first rows of some lines. A quote that is never closed ends them. */
  static List<HeadRow> read(Blocks lines, Separator separator, int most) throws IOException {
    RowCursor cursor = new RowCursor(lines, separator);
    List<HeadRow> rows = new ArrayList<>();
    try {
      while (rows.size() < most) {
        try {
          if (!cursor.next()) {
            break;
          }
          rows.add(
              new HeadRow(cursor.line(), cursor.text(), cursor.row().copy(), Optional.empty()));
        } catch (BadRowException e) {
          rows.add(faulty(cursor, separator, e.reason()));
        }
      }
    } catch (BadInputException e) {
      rows.add(faulty(cursor, separator, RowCursor.OPEN_QUOTE));
    }
    return rows;
  }

  /** Whether any cell starts like a number, as none of a usual header does. */
  boolean hasNumber() {
    Bytes cell = new Bytes(0);
    for (int index = 0; index < cells.size(); index++) {
      if (Cells.startsLikeNumber(cells.cell(index, cell))) {
        return true;
      }
    }
    return false;
  }

  /** How far a later row starts from this one's last line: 1 if nothing lies between. */
  long linesUntil(HeadRow later) {
    return later.line - lastLine();
  }

  /** Its text without what stands in quotes. */
  String outsideQuotes() {
    return text.replaceAll("\"[^\"]*\"", "");
  }

  long lastLine() {
    return line + text.length() - text.replace("\n", "").length();
  }

  BadInputException failure(String file, String reason) {
    return new BadRecord(file, line, reason, text).toException();
  }

  private static HeadRow faulty(RowCursor cursor, Separator separator, String fault)
      throws IOException {
    String firstLine = cursor.text().lines().findFirst().orElse("");
    String start = firstLine.substring(0, Math.min(firstLine.length(), CellIndex.MAX_CELLS / 2));
    // The last character keeps the line from being blank.
    Bytes unquoted = new Bytes().append(start.replace("\"", "")).append('?');
    Line cells = read(new OneBlock("", unquoted, 1), separator, 1).get(0).cells();
    return new HeadRow(cursor.line(), firstLine, cells, Optional.of(fault));
  }
}
