package io.mrspec.core.format;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_SECOND;

import io.mrspec.core.record.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The general way to read a whole date with its time of day.
 *
 * @param days one reading, or two if day and month could swap
 * @param micros from the start of that day in UTC, so a zone can make it negative
 */
record Moment(List<DateReading> days, boolean hasTime, long micros) {
  private static final int SHORTEST = "1/1/2024".length();
  private static final int LONGEST = 80;

  /** Compiled when the first time is met, which many files never need. */
  private static final class Compiled {
    static final Pattern CLOCK =
        Pattern.compile(
            "\\D*?(?<half>[上下]午)? ?(?<hour>\\d\\d?)[:时時点]?(?<minute>\\d\\d?)?[:分]?"
                + "(?:(?<second>\\d\\d?)秒?(?:[.,](?<fraction>\\d+))?)?(?: ?(?<meridiem>[ap])\\.?m\\.?)?"
                + "(?: ?(?<zone>[a-z]+))?(?: ?(?<sign>[+-])(?<hours>\\d\\d?):?(?<minutes>\\d\\d)?(?: ?\\[.+])?)?");

    /** Hours east of Greenwich. CST and IST each name several zones. */
    static final Map<String, Integer> ZONES =
        Map.ofEntries(
            Map.entry("z", 0),
            Map.entry("utc", 0),
            Map.entry("gmt", 0),
            Map.entry("wet", 0),
            Map.entry("west", 1),
            Map.entry("cet", 1),
            Map.entry("cest", 2),
            Map.entry("eet", 2),
            Map.entry("eest", 3),
            Map.entry("jst", 9),
            Map.entry("kst", 9),
            Map.entry("edt", -4),
            Map.entry("est", -5),
            Map.entry("cdt", -5),
            Map.entry("mdt", -6),
            Map.entry("mst", -7),
            Map.entry("pdt", -7),
            Map.entry("pst", -8));
  }

  /** A quick test, which most texts fail: a date has a year of four digits. */
  static boolean mayBeIn(Bytes cell) {
    if (cell.length() < SHORTEST || cell.length() > 3 * LONGEST) {
      return false;
    }
    Bytes text = Cells.toAscii(cell, new Bytes(0));
    int digits = 0;
    for (int index = 0; index < text.length() && digits < 4; index++) {
      digits = Cells.isDigit(text.byteAt(index)) ? digits + 1 : 0;
    }
    return digits == 4;
  }

  static Optional<Moment> read(Bytes cell) {
    String text = Cells.digitsText(cell);
    if (text.length() > TimeOfDay.COMPACT_DATE_LENGTH + 2
        && text.chars().allMatch(Cells::isDigit)) {
      int end = TimeOfDay.COMPACT_DATE_LENGTH;
      text = text.substring(0, end) + "T" + text.substring(end);
    }
    List<DateReading> days = new UsualDates().readWhole(text);
    if (days.isEmpty()) {
      return Optional.empty();
    }
    String time = TimeOfDay.foundIn(text).toLowerCase(Locale.ROOT);
    if (time.isEmpty()) {
      return Optional.of(new Moment(days, false, 0));
    }
    Matcher clock = Compiled.CLOCK.matcher(time);
    long micros = clock.matches() ? microsOf(clock) : Clock.NONE;
    return micros == Clock.NONE ? Optional.empty() : Optional.of(new Moment(days, true, micros));
  }

  private static long microsOf(Matcher clock) {
    int hour = number(clock.group("hour"));
    String half = clock.group("half") != null ? clock.group("half") : clock.group("meridiem");
    if (half != null) {
      hour = Clock.hourOfDay(hour, half.equals("p") || half.equals("下午"));
    }
    long seconds =
        Clock.seconds(hour, number(clock.group("minute")), number(clock.group("second")));
    long zone = zoneSeconds(clock);
    if (seconds == Clock.NONE || zone == Clock.NONE) {
      return Clock.NONE;
    }
    String fraction = clock.group("fraction");
    return (seconds - zone) * MICROS_PER_SECOND
        + (fraction == null ? 0 : number((fraction + "00000").substring(0, 6)));
  }

  private static long zoneSeconds(Matcher clock) {
    if (clock.group("sign") != null) {
      return Clock.offset(
          clock.group("sign").charAt(0),
          number(clock.group("hours")),
          number(clock.group("minutes")));
    }
    Integer hours = Compiled.ZONES.get(clock.group("zone") == null ? "z" : clock.group("zone"));
    return hours == null ? Clock.NONE : hours * 3600L;
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
