package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the cells of a {@link DateField} in one file, which has one order of day and month. */
final class DateCells implements CellReader {
  private final DateField field;
  private final Columns columns;
  private final JoinedCells cells;
  private final Vector values;
  private final int[] from = new int[Batch.CAPACITY];
  private final int[] to = new int[Batch.CAPACITY];

  /** The file's order, once a date has made it matter. */
  private @Nullable DayOrder fileOrder;

  private DateCache cache;

  DateCells(DateField field, Columns columns, JoinedCells cells, Vector values) {
    this.field = field;
    this.columns = columns;
    this.cells = cells;
    this.values = values;
    cache = field.cacheFor(Optional.empty());
  }

  @Override
  public void readAll(RawRows rows) {
    cells.findAll(rows, from, to);
    long[] known = cache.getAll(rows.bytes(), from, to, rows.size());
    if (values instanceof Texts texts) {
      texts.numberBy(field.texts());
    }
    for (int row = 0; (row = setKnown(known, row, rows.size())) < rows.size(); row++) {
      rows.leave(row);
    }
  }

  @Override
  public Outcome read(Line line, int row) {
    Bytes date = cells.read(line);
    boolean isMissing = date.length() == 0 && !field.isRequired;
    long value = isMissing ? 0 : cache.get(date);
    if (values instanceof Texts texts) {
      texts.numberBy(field.texts());
    }
    set(row, value == 0 && !isMissing ? readAndRemember(date) : value);
    return isMissing ? Outcome.MISSING : Outcome.READ;
  }

  @Override
  public boolean tellsRecords() {
    return true;
  }

  @Override
  public boolean startsLikeValue(Line line) {
    return cells.startLikeNumber(line);
  }

  @Override
  public boolean mayBeValue(Line line) {
    return !field.read(cells.join(line, new Bytes())).isEmpty();
  }

  /** Returns the first row whose date is new. */
  private int setKnown(long[] known, int start, int end) {
    for (int row = start; row < end; row++) {
      long value = known[row];
      if (value == 0) {
        return row;
      }
      set(row, value);
    }
    return end;
  }

  private void set(int row, long value) {
    if (values instanceof Texts texts) {
      texts.from[row] = (int) value;
    } else {
      ((Numbers) values).packed()[row] = value;
    }
  }

  private long readAndRemember(Bytes date) {
    List<DateReading> readings = field.read(date);
    try {
      long value = field.valueOf(choose(readings).date());
      Bytes generalized = cache.generalized(date);
      if (generalized.sameAs(date) || field.read(generalized).equals(readings)) {
        cache.put(date, value);
      }
      return value;
    } catch (BadRowException e) {
      throw cells.refusal(date, e);
    }
  }

  private DateReading choose(List<DateReading> readings) {
    if (readings.isEmpty()) {
      throw new BadRowException(field.whyNoDate());
    }
    DateReading first = readings.get(0);
    if (first.order() == DayOrder.UNKNOWN || !field.needsOrder(first.date())) {
      return first;
    }
    Optional<DateReading> fitting = DateReading.among(readings, this::fileOrder);
    if (fitting.isPresent()) {
      return fitting.get();
    }
    String problem =
        readings.size() > 1
            ? "could have the day or the month first"
            : "has day and month in another order than the file's first dates";
    throw new BadRowException(problem + field.howToSettleOrder()).asAmbiguous();
  }

  private DayOrder fileOrder() {
    if (fileOrder == null) {
      Set<DayOrder> shown = EnumSet.noneOf(DayOrder.class);
      for (Line line : columns.firstRecords(Head.LINES)) {
        List<DateReading> readings = field.read(cells.join(line, new Bytes()));
        if (readings.size() == 1 && readings.get(0).order() != DayOrder.UNKNOWN) {
          shown.add(readings.get(0).order());
        }
      }
      fileOrder = shown.size() == 1 ? shown.iterator().next() : DayOrder.UNKNOWN;
      cache = field.cacheFor(Optional.of(fileOrder));
    }
    return fileOrder;
  }
}
