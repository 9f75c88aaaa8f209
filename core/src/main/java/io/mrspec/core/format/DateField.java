package io.mrspec.core.format;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of dates, in any usual spelling. A time of day may follow, and is passed over. Each date
 * is parsed once in a task. An empty cell is missing, unless the field is {@link #required}.
 */
public final class DateField extends Field<DateField> {
  private final Map<Optional<DayOrder>, DateCache> caches = new HashMap<>();
  private final NumberedKeys texts = new NumberedKeys();
  private DateSyntax syntax = new UsualDates();
  private Optional<String> pattern = Optional.empty();
  private boolean hasOption;
  private @Nullable Function<PartialDate, String> naming;

  DateField(Column column) {
    super(column, Column.Type.DATE, Column.Type.TEXT);
  }

  /**
   * Takes the user's {@code java.time} pattern, if there is one. An option {@code date-format}
   * should give it.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public DateField pattern(Optional<String> given) {
    pattern = given;
    hasOption = true;
    syntax = given.isPresent() ? new PatternDates(given.get()) : new UsualDates();
    return this;
  }

  /**
   * Makes each date a text, such as its month, for a column of text. The date may then lack its day
   * or its year. To refuse one, throw a {@link BadRowException} that goes on from its text.
   */
  public DateField as(Function<PartialDate, String> name) {
    naming = name;
    return this;
  }

  @Override
  CellReader bind(Columns columns, List<Place> places, Vector values) {
    if ((naming == null) != (column.type() == Column.Type.DATE)) {
      throw new IllegalArgumentException("as() goes with a column of text, and only with one");
    }
    return new DateCells(this, columns, new JoinedCells(places, true), values);
  }

  /** The readings of a cell. */
  List<DateReading> read(Bytes cell) {
    // A pattern may hold full-width characters on purpose, so it sees the cell as written first.
    List<DateReading> readings = pattern.isPresent() ? syntax.read(cell.toString()) : List.of();
    return readings.isEmpty() ? syntax.read(Cells.digitsText(cell)) : readings;
  }

  /** What the column holds for a date, which is never 0: its packed day, or its text's element. */
  long valueOf(PartialDate date) {
    if (naming != null) {
      return texts.numberOf(naming.apply(date)) + 1L;
    }
    if (!date.hasYear() || !date.hasDay()) {
      throw new BadRowException("is not a whole date such as 2024-01-31");
    }
    return date.packedDay();
  }

  /** Whether a value can depend on which of day and month comes first. */
  boolean needsOrder(PartialDate date) {
    return valueOf(new PartialDate(date.year(), 1, 2))
        != valueOf(new PartialDate(date.year(), 2, 1));
  }

  NumberedKeys texts() {
    return texts;
  }

  /** The cache for files with this order, or for those in which no date has needed one yet. */
  DateCache cacheFor(Optional<DayOrder> order) {
    return caches.computeIfAbsent(order, unused -> new DateCache(syntax.endsWithTime()));
  }

  /** Why a cell with no reading is refused. */
  String whyNoDate() {
    if (pattern.isPresent()) {
      return "is not a date of the form " + pattern.get() + ", which -p date-format= gives";
    }
    return (naming == null ? "is not a date" : "is not a month or a date")
        + " such as 2024-01-31"
        + (hasOption ? "; give its form with -p date-format=" : "")
        + advice.map((hasOption ? ", or " : "; ")::concat).orElse("");
  }

  String howToSettleOrder() {
    return hasOption
        ? "; say which, as in -p date-format=dd/MM/yyyy or -p date-format=MM/dd/yyyy"
        : "; write it as 2024-01-31";
  }
}
