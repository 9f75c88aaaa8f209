package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.row.Batch;

/** Reads the columns of numbers in {@link RawRows}, one after another in the same arrays. */
final class RawNumbers {
  private final RawRows rows;
  private final int[] from = new int[Batch.CAPACITY];
  private final int[] to = new int[Batch.CAPACITY];
  private final PlainColumn plainColumn = new PlainColumn();

  RawNumbers(RawRows rows) {
    this.rows = rows;
  }

  /** Reads a column, {@link Packed}. In a row that is left it is missing. */
  void read(Place place, PlainNumbers plain, long[] numbers) {
    int size = rows.size();
    rows.cells(place, true, from, to);
    if (plainColumn.read(plain, rows.bytes(), from, to, size, numbers)) {
      return;
    }
    for (int row = 0; (row = CellParser.nextUnread(numbers, row, size)) < size; row++) {
      rows.trim(row, from, to);
      numbers[row] = plain.read(rows.bytes(), from[row], to[row]);
      if (numbers[row] == Packed.NONE) {
        numbers[row] = 0;
        rows.leave(row);
      }
    }
  }
}
