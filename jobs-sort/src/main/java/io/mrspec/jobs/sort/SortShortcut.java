package io.mrspec.jobs.sort;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.table.NumberReader;
import io.mrspec.core.table.PlainNumbers;
import io.mrspec.core.table.RawRows;
import io.mrspec.core.table.Shortcut;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/** Makes the keys of the rows whose numbers are plain, many at a time. */
final class SortShortcut implements Shortcut {
  /** Each cell of a row takes some arrays here. */
  static final int MAX_WIDTH = 256;

  private final Cell[] keyCells;
  private final Cell value;
  private final Cell[] others;
  private final @Nullable Contenders contenders;
  private final Emitter<SortKey, NullWritable> out;

  /** All the keys of a stretch, one after another. */
  private final SortKey keys = new SortKey();

  private final int[] starts = new int[RawRows.MAX_SIZE + 1];
  private final int[] valueStarts = new int[RawRows.MAX_SIZE];
  private final SortKey key = new SortKey();

  /** One cell of every row. */
  interface Cell {
    void read(RawRows rows);

    void appendTo(SortKey key, byte[] bytes, int row);
  }

  static final class TextCell implements Cell {
    private final int index;
    private final int[] from = new int[RawRows.MAX_SIZE];
    private final int[] to = new int[RawRows.MAX_SIZE];

    TextCell(int index) {
      this.index = index;
    }

    @Override
    public void read(RawRows rows) {
      rows.texts(index, from, to);
    }

    @Override
    public void appendTo(SortKey key, byte[] bytes, int row) {
      key.appendText(bytes, from[row], to[row]);
    }
  }

  static final class NumberCell implements Cell {
    private final NumberReader reader;
    private final long[] numbers = new long[RawRows.MAX_SIZE];

    NumberCell(NumberReader reader) {
      this.reader = reader;
    }

    @Override
    public void read(RawRows rows) {
      rows.numbers(reader, numbers);
    }

    @Override
    public void appendTo(SortKey key, byte[] bytes, int row) {
      key.appendNumber(
          reader
              .value()
              .set(PlainNumbers.unscaled(numbers[row]), PlainNumbers.scale(numbers[row])));
    }
  }

  SortShortcut(
      Cell[] keyCells,
      Cell value,
      Cell[] others,
      Optional<Contenders> contenders,
      Emitter<SortKey, NullWritable> out) {
    this.keyCells = keyCells;
    this.value = value;
    this.others = others;
    this.contenders = contenders.orElse(null);
    this.out = out;
  }

  @Override
  public void read(RawRows rows) {
    for (Cell cell : keyCells) {
      cell.read(rows);
    }
    value.read(rows);
    for (Cell cell : others) {
      cell.read(rows);
    }
    keys.bytes().clear();
    makeKeys(rows.bytes(), rows.size());
  }

  @Override
  public void write(RawRows rows, int start, int end) throws IOException, InterruptedException {
    byte[] bytes = keys.bytes().array();
    if (contenders == null || contenders.gaveUp()) {
      for (int row = start; row < end; row++) {
        write(bytes, row);
      }
      return;
    }
    for (int index = 0, count = contenders.choose(bytes, starts, valueStarts, start, end);
        index < count;
        index++) {
      write(bytes, contenders.chosen(index));
    }
  }

  private void write(byte[] bytes, int row) throws IOException, InterruptedException {
    key.bytes().view(bytes, starts[row], starts[row + 1]);
    out.write(key, NullWritable.get());
  }

  private void makeKeys(byte[] bytes, int count) {
    for (int row = 0; row < count; row++) {
      keyCells[0].appendTo(keys, bytes, row);
      for (int index = 1; index < keyCells.length; index++) {
        keys.nextCell();
        keyCells[index].appendTo(keys, bytes, row);
      }
      keys.endKey();
      valueStarts[row] = keys.bytes().length();
      value.appendTo(keys, bytes, row);
      for (Cell cell : others) {
        keys.nextCell();
        cell.appendTo(keys, bytes, row);
      }
      starts[row + 1] = keys.bytes().length();
    }
  }
}
