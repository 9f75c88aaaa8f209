package io.mrspec.jobs.weather;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Cells;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the dates of one file into the keys that their temperatures are filed under. */
final class DateKeys {
  private final DateReader dateReader;
  private final Refuser refuser;
  private final Supplier<List<Bytes>> firstDates;

  /** The file's order, once a date has made it matter. */
  private @Nullable DayOrder fileOrder;

  private DateCache cache;

  /** Words the refusal of a date. */
  interface Refuser {
    BadRowException refusal(Bytes date, String problem);
  }

  /** The dates in the file's first thousand lines are asked for only to settle its order. */
  DateKeys(DateReader dateReader, Refuser refuser, Supplier<List<Bytes>> firstDates) {
    this.dateReader = dateReader;
    this.refuser = refuser;
    this.firstDates = firstDates;
    this.cache = dateReader.cacheFor(Optional.empty());
  }

  /**
   * Makes {@code key} the key of a date.
   *
   * @param date followed by {@link Cells#PADDING} readable bytes
   */
  void read(Bytes date, Bytes key) throws BadRowException {
    int known = cache.get(date.array(), date.from(), date.to());
    byte[] text =
        dateReader.keys().bytesOf(known == DateCache.ABSENT ? readAndRemember(date) : known);
    key.view(text, 0, text.length);
  }

  /** Finds the numbers of many dates' keys, among those read so far. */
  void findAll(byte[] bytes, int[] from, int[] to, int count, int[] numbers) {
    cache.getAll(bytes, from, to, count, numbers);
  }

  /** The keys that those are the numbers of. */
  NumberedKeys keys() {
    return dateReader.keys();
  }

  private int readAndRemember(Bytes date) throws BadRowException {
    List<DateParts> readings = dateReader.read(date);
    GroupBy groupBy = dateReader.groupBy();
    Optional<String> key = groupBy.keyOf(choose(readings, date));
    if (key.isEmpty()) {
      throw refuser.refusal(
          date,
          groupBy == GroupBy.YEAR
              ? "has no year, which -p by=year needs"
              : "has no month; take it from a second column, as in -p date=1,2, or use -p by=year");
    }
    int number = dateReader.keys().numberOf(key.get());
    Bytes generalized = cache.generalized(date);
    if (generalized.sameAs(date) || dateReader.read(generalized).equals(readings)) {
      cache.put(date, number);
    }
    return number;
  }

  private DateParts choose(List<DateParts> readings, Bytes date) throws BadRowException {
    if (readings.isEmpty()) {
      throw refuser.refusal(date, dateReader.whyNoDate());
    }
    DateParts first = readings.get(0);
    if (first.order() == DayOrder.UNKNOWN || dateReader.groupBy() == GroupBy.YEAR) {
      return first;
    }
    DayOrder order = fileOrder();
    for (DateParts reading : readings) {
      if (reading.order() == order || (order == DayOrder.UNKNOWN && readings.size() == 1)) {
        return reading;
      }
    }
    String problem =
        readings.size() > 1
            ? "could have the day or the month first"
            : "has day and month in another order than the file's first dates";
    throw refuser
        .refusal(
            date,
            problem + "; say which, as in -p date-format=dd/MM/yyyy or -p date-format=MM/dd/yyyy")
        .asAmbiguous();
  }

  private DayOrder fileOrder() {
    if (fileOrder == null) {
      Set<DayOrder> shown = EnumSet.noneOf(DayOrder.class);
      for (Bytes date : firstDates.get()) {
        List<DateParts> readings = dateReader.read(date);
        if (readings.size() == 1 && readings.get(0).order() != DayOrder.UNKNOWN) {
          shown.add(readings.get(0).order());
        }
      }
      fileOrder = shown.size() == 1 ? shown.iterator().next() : DayOrder.UNKNOWN;
      cache = dateReader.cacheFor(Optional.of(fileOrder));
    }
    return fileOrder;
  }
}
