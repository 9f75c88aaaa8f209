package io.mrspec.jobs.sort;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.NumberReader;
import io.mrspec.core.table.Row;
import io.mrspec.core.table.RowParser;
import io.mrspec.core.table.Shortcut;
import io.mrspec.jobs.sort.SortShortcut.Cell;
import io.mrspec.jobs.sort.SortShortcut.NumberCell;
import io.mrspec.jobs.sort.SortShortcut.TextCell;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.io.NullWritable;

/** Makes a row into its {@link SortKey}. */
final class SortParser implements RowParser {
  private final Column[] keyColumns;

  /** One for each key column, or none if keys are text. */
  private final NumberReader[] keyNumbers;

  private final Column valueColumn;
  private final NumberReader values;
  private final int width;
  private final SortKey key = new SortKey();
  private final Bytes cell = new Bytes();

  /** The indexes of the other cells, in a row of {@code othersRowSize} cells. */
  private int[] others = {};

  private int othersRowSize;

  SortParser(
      Column[] keyColumns,
      NumberReader[] keyNumbers,
      Column valueColumn,
      NumberReader values,
      int width) {
    this.width = width;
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
      othersRowSize = row.size();
      others = othersAmong(othersRowSize);
    }
    for (int other : others) {
      key.nextCell();
      key.appendText(row.cell(other, cell));
    }
  }

  /** None for a very wide table. */
  Optional<Shortcut> shortcut(Optional<Contenders> contenders, Emitter<SortKey, NullWritable> out) {
    if (width > SortShortcut.MAX_WIDTH) {
      return Optional.empty();
    }
    Cell[] keyCells = new Cell[keyColumns.length];
    for (int index = 0; index < keyCells.length; index++) {
      keyCells[index] =
          keyNumbers.length == 0
              ? new TextCell(keyColumns[index].indexAmong(width))
              : new NumberCell(keyNumbers[index]);
    }
    Cell[] otherCells =
        Arrays.stream(othersAmong(width)).mapToObj(TextCell::new).toArray(Cell[]::new);
    return Optional.of(
        new SortShortcut(keyCells, new NumberCell(values), otherCells, contenders, out));
  }

  private void appendKeyCell(int index, Row row) throws BadRowException {
    if (keyNumbers.length == 0) {
      key.appendText(keyColumns[index].cell(row));
      return;
    }
    try {
      key.appendNumber(keyNumbers[index].read(row));
    } catch (BadRowException e) {
      throw e.isAmbiguous()
          ? e
          : new BadRowException(e.reason() + ", or compare keys as text with -p keys=text");
    }
  }

  private int[] othersAmong(int size) {
    int[] indexes = new int[size];
    int count = 0;
    for (int index = 0; index < size; index++) {
      boolean isTaken = index == valueColumn.indexAmong(size);
      for (Column column : keyColumns) {
        isTaken |= index == column.indexAmong(size);
      }
      if (!isTaken) {
        indexes[count++] = index;
      }
    }
    return Arrays.copyOf(indexes, count);
  }
}
