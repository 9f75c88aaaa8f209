package io.mrspec.jobs.weather;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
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
   * @param key a view of its own array, which has room for a word
   */
  void read(Bytes date, Bytes key) throws BadRowException {
    long word = cache.get(date.array(), date.from(), date.to());
    key.setLength(put(word == DateCache.ABSENT ? readAndRemember(date) : word, key.array(), 0));
  }

  /** The keys of the dates read so far, as words. Reading a date may replace it. */
  DateCache cache() {
    return cache;
  }

  /** Writes out a key's word, and returns the key's length. */
  static int put(long word, byte[] key, int at) {
    EightBytes.put(key, at, word);
    return Long.BYTES - (Long.numberOfLeadingZeros(word) >>> 3);
  }

  /** The key's two to seven bytes, as a word. */
  private long readAndRemember(Bytes date) throws BadRowException {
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
    byte[] text = key.get().getBytes(UTF_8);
    long word = EightBytes.word(text, 0, text.length);
    Bytes generalized = cache.generalized(date);
    if (generalized.sameAs(date) || dateReader.read(generalized).equals(readings)) {
      cache.put(date, word);
    }
    return word;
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
