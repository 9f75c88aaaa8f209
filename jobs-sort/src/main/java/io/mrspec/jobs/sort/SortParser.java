package io.mrspec.jobs.sort;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.NumberReader;
import io.mrspec.core.table.Row;
import io.mrspec.core.table.RowParser;

/** Makes a row into its {@link SortKey}. */
final class SortParser implements RowParser {
  private final Column[] keyColumns;

  /** One for each key column, or none if keys are text. */
  private final NumberReader[] keyNumbers;

  private final Column valueColumn;
  private final NumberReader values;
  private final SortKey key = new SortKey();
  private final Bytes cell = new Bytes();

  /** The indexes of the other cells, in a row of {@code othersRowSize} cells. */
  private int[] others = {};

  private int otherCount;
  private int othersRowSize;

  SortParser(
      Column[] keyColumns, NumberReader[] keyNumbers, Column valueColumn, NumberReader values) {
    this.keyColumns = keyColumns;
    this.keyNumbers = keyNumbers;
    this.valueColumn = valueColumn;
    this.values = values;
  }

  SortKey key() {
    return key;
  }

  @Override
  public boolean startsLikeRecord(Row row) {
    boolean starts = valueColumn.startsLikeNumber(row);
    for (int index = 0; index < keyNumbers.length; index++) {
      starts |= keyColumns[index].startsLikeNumber(row);
    }
    return starts;
  }

  @Override
  public void parse(Row row) throws BadRowException {
    key.bytes().clear();
    appendKeyCell(0, row);
    for (int index = 1; index < keyColumns.length; index++) {
      key.nextCell();
      appendKeyCell(index, row);
    }
    key.endKey();
    key.appendNumber(values.read(row));
    if (row.size() != othersRowSize) {
      findOthers(row);
    }
    for (int other = 0; other < otherCount; other++) {
      key.nextCell();
      key.appendText(row.cell(others[other], cell));
    }
  }

  private void appendKeyCell(int index, Row row) throws BadRowException {
    if (keyNumbers.length == 0) {
      key.appendText(keyColumns[index].cell(row));
    } else {
      key.appendNumber(keyNumbers[index].read(row));
    }
  }

  private void findOthers(Row row) {
    othersRowSize = row.size();
    others = others.length < othersRowSize ? new int[othersRowSize] : others;
    otherCount = 0;
    for (int index = 0; index < othersRowSize; index++) {
      boolean isTaken = index == valueColumn.indexIn(row);
      for (Column column : keyColumns) {
        isTaken |= index == column.indexIn(row);
      }
      if (!isTaken) {
        others[otherCount++] = index;
      }
    }
  }
}
