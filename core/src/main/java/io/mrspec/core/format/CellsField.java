package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Several columns of a file as one column of cells, where their number is not known before. */
public final class CellsField extends Field<CellsField> {
  /** Each cell of a stretch takes some arrays here, so a wider table goes line by line. */
  private static final int MAX_WIDTH = 256;

  private final Optional<Field<?>> each;

  CellsField(Column column, Optional<Field<?>> each) {
    super(column, Column.Type.CELLS);
    if (each.isPresent()
        && !(each.get() instanceof TextField || each.get() instanceof NumberField)) {
      throw new IllegalArgumentException(column + " can be read as texts or as numbers");
    }
    this.each = each;
    names = each.isPresent() ? names : List.of();
  }

  boolean takesOthers() {
    return each.isEmpty();
  }

  /** The places of a field of other cells are those of all the other fields. */
  @Override
  CellReader bind(Columns columns, List<Place> places, Vector values) {
    return each.isPresent()
        ? new Chosen(each.get(), columns, places, (Texts) values)
        : new Others(columns, places, (Texts) values);
  }

  private static class Chosen implements CellReader {
    final List<CellReader> readers = new ArrayList<>();
    final Vector[] parts;
    final Texts cells;

    Chosen(Field<?> each, Columns columns, List<Place> places, Texts cells) {
      this.cells = cells;
      parts = new Vector[places.size()];
      for (int index = 0; index < parts.length; index++) {
        parts[index] = new Batch(List.of(each.column), Batch.CAPACITY).vectorOf(each.column);
        readers.add(each.bind(columns, List.of(places.get(index)), parts[index]));
      }
    }

    @Override
    public void readAll(RawRows rows) {
      for (int index = 0; index < parts.length; index++) {
        parts[index].clear(rows.size());
        readers.get(index).readAll(rows);
      }
      if (parts.length > 0) {
        Bytes out = cells.start(0);
        for (int row = 0; row < rows.size(); row++) {
          cells.from[row] = out.to();
          cells.to[row] = rows.isLeft(row) ? out.to() : join(row, out);
        }
        cells.end(rows.size() - 1);
      }
    }

    @Override
    public Outcome read(Line line, int row) {
      for (int index = 0; index < parts.length; index++) {
        parts[index].clear(1);
        readers.get(index).read(line, 0);
      }
      join(0, cells.start(row));
      cells.end(row);
      return Outcome.READ;
    }

    @Override
    public boolean tellsRecords() {
      return readers.stream().anyMatch(CellReader::tellsRecords);
    }

    @Override
    public boolean startsLikeValue(Line line) {
      return readers.stream().anyMatch(reader -> reader.startsLikeValue(line));
    }

    /** Returns where the cells end. */
    private int join(int row, Bytes out) {
      for (Vector part : parts) {
        part.appendCell(row, out.append(TupleBytes.NEXT_CELL));
      }
      return out.to();
    }
  }

  /** Lines may be ragged, so which cells are the others depends on their size. */
  private final class Others extends Chosen {
    private final List<Place> taken;
    private final Bytes cell = new Bytes();
    private int[] indexes = {};
    private int lineSize;

    Others(Columns columns, List<Place> taken, Texts cells) {
      super(text(Column.text(column.name())), columns, placesBeside(taken, columns), cells);
      this.taken = taken;
    }

    @Override
    public void readAll(RawRows rows) {
      if (rows.width() > MAX_WIDTH) {
        rows.leaveAll();
      }
      super.readAll(rows);
    }

    @Override
    public Outcome read(Line line, int row) {
      if (line.size() != lineSize) {
        lineSize = line.size();
        indexes = indexesBeside(taken, lineSize).toArray();
      }
      Bytes out = cells.start(row);
      for (int index : indexes) {
        line.cell(index, cell);
        TupleBytes.appendText(
            cell.array(), cell.from(), cell.to(), out.append(TupleBytes.NEXT_CELL));
      }
      cells.end(row);
      return Outcome.READ;
    }
  }

  private static List<Place> placesBeside(List<Place> taken, Columns columns) {
    return indexesBeside(taken, columns.count() > MAX_WIDTH ? 0 : columns.count())
        .mapToObj(index -> columns.optional("other", index + 1))
        .toList();
  }

  private static IntStream indexesBeside(List<Place> taken, int size) {
    return IntStream.range(0, size)
        .filter(index -> taken.stream().noneMatch(place -> place.indexAmong(size) == index));
  }
}
