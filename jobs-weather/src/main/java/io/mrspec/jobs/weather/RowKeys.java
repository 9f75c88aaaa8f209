package io.mrspec.jobs.weather;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Cells;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.Row;
import java.util.List;
import java.util.Optional;

/** Reads the key of each row of one file: its label, or what its date is filed under. */
final class RowKeys {
  private final Column[] parts;
  private final DateReader dateReader;
  private final boolean isLabel;
  private final DateKeys dateKeys;
  private final Bytes partCell = new Bytes();
  private final Bytes joined = new Bytes();
  private final Bytes key = new Bytes();

  /** Takes one column, or several whose cells are joined by spaces. */
  RowKeys(Columns columns, List<Column> parts, DateReader dateReader) {
    this.parts = parts.toArray(Column[]::new);
    this.dateReader = dateReader;
    this.isLabel = dateReader.groupBy() == GroupBy.LABEL;
    this.dateKeys =
        new DateKeys(dateReader, parts.get(0)::refusal, () -> datesIn(columns.firstRecords()));
  }

  /** The key last read. */
  Bytes key() {
    return key;
  }

  /** The key's column, if it has only one. */
  Optional<Column> column() {
    return parts.length == 1 ? Optional.of(parts[0]) : Optional.empty();
  }

  /** None for labels. */
  Optional<DateKeys> dates() {
    return isLabel ? Optional.empty() : Optional.of(dateKeys);
  }

  boolean startsLikeDate(Row row) {
    for (int index = 0; index < parts.length && !isLabel; index++) {
      if (parts[index].startsLikeNumber(row)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the row has a label or a date, even one that starts with a letter. */
  boolean hasKey(Row row) {
    return isLabel || !dateReader.read(join(row, joined)).isEmpty();
  }

  void read(Row row) throws BadRowException {
    Bytes text = parts.length == 1 ? parts[0].cell(row) : joinAll(row);
    if (!isLabel) {
      dateKeys.read(text, key);
    } else if (text.length() > 0) {
      key.view(text.array(), text.from(), text.to());
    } else {
      throw parts[0].refusal(text, "is empty, but must be a label");
    }
  }

  private Bytes joinAll(Row row) throws BadRowException {
    for (Column part : parts) {
      if (part.cell(row).length() == 0) {
        throw part.refusal(part.cell(row), "is empty");
      }
    }
    return join(row, joined);
  }

  private Bytes join(Row row, Bytes into) {
    into.clear();
    for (Column part : parts) {
      // Not the column's own view, which may hold the date that is being read.
      Bytes cell = part.isIn(row) ? row.cell(part.indexIn(row), partCell) : partCell.clear();
      into.append(
              cell.array(), cell.from(), isLabel ? cell.to() : Cells.endWithoutZeroFraction(cell))
          .append(' ');
    }
    into.reserve(Cells.PADDING);
    into.setLength(into.length() - 1);
    return into;
  }

  private List<Bytes> datesIn(List<Row> rows) {
    return rows.stream().map(row -> join(row, new Bytes())).toList();
  }
}
