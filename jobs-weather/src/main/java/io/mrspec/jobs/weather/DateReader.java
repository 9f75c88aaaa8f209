package io.mrspec.jobs.weather;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.Cells;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What all the files of a task share to read dates: the syntax, the grouping and the caches. */
final class DateReader {
  private final GroupBy groupBy;
  private final Optional<String> pattern;
  private final DateSyntax syntax;
  private final Map<Optional<DayOrder>, DateCache> caches = new HashMap<>();
  private final NumberedKeys keys = new NumberedKeys();
  private final Bytes ascii = new Bytes();

  DateReader(GroupBy groupBy, Optional<String> pattern) {
    this.groupBy = groupBy;
    this.pattern = pattern;
    this.syntax = pattern.isPresent() ? new PatternDates(pattern.get()) : new UsualDates();
  }

  GroupBy groupBy() {
    return groupBy;
  }

  /** The keys that the caches have the numbers of. */
  NumberedKeys keys() {
    return keys;
  }

  /** The readings of a cell. */
  List<DateParts> read(Bytes cell) {
    // A pattern may hold full-width characters on purpose, so it sees the cell as written first.
    List<DateParts> readings = pattern.isPresent() ? syntax.read(cell.toString()) : List.of();
    if (!readings.isEmpty()) {
      return readings;
    }
    Bytes text = Cells.toAscii(cell, ascii);
    return syntax.read(
        new String(
            text.array(), text.from(), Cells.endWithoutZeroFraction(text) - text.from(), UTF_8));
  }

  /** The cache for files with this order, or for those in which no date has needed one yet. */
  DateCache cacheFor(Optional<DayOrder> order) {
    return caches.computeIfAbsent(order, unused -> new DateCache(syntax.endsWithTime()));
  }

  /** Why a cell with no reading is refused. */
  String whyNoDate() {
    return pattern
        .map(given -> "is not a date of the form " + given + ", which -p date-format= gives")
        .orElse(
            "is not a month or a date such as 2024-01-31; give its form with -p date-format=, or group by any text with -p by=label");
  }
}
