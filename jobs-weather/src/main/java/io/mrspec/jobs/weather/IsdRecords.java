package io.mrspec.jobs.weather;

import io.mrspec.core.format.LineFormat;
import io.mrspec.core.format.LineRule;
import io.mrspec.core.format.MissingMarks;
import io.mrspec.core.format.PartialDate;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Row;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * Reads NOAA's Integrated Surface Data, whose fields lie at fixed places, here counted from 0.
 *
 * <pre>
 * 4: USAF station  10: WBAN station  15: yyyyMMdd  87: sign and four digits of tenths  92: quality
 * </pre>
 */
final class IsdRecords implements LineFormat.Parser {
  private static final int USAF = 4;
  private static final int WBAN = 10;
  private static final int DATE = 15;
  private static final int TIME = 23;
  private static final int SIGN = 87;
  private static final int QUALITY = 92;
  private static final int NO_VALUE = 9999;
  private static final String GOOD_QUALITIES = "01459";
  private static final String OTHER_FORMAT = "; leave out -p format= for a table";

  private final GroupBy groupBy;
  private final MissingMarks missing;

  /**
   * The start of the last line, up to its time. A station's records of one day follow each other.
   */
  private String lastStart = "";

  private String lastKey = "";

  IsdRecords(WeatherOptions options) {
    groupBy = options.by();
    missing = new MissingMarks(options.missing());
  }

  @Override
  public LineRule.Verdict parse(String line, Row row) {
    if (line.length() <= QUALITY) {
      throw new BadRowException(
          "the line is too short for an ISD record, whose temperature ends at character 93"
              + OTHER_FORMAT);
    }
    int tenths = tenthsIn(line);
    if (!line.regionMatches(USAF, lastStart, USAF, TIME - USAF)) {
      lastKey = keyOf(line);
      lastStart = line.substring(0, TIME);
    }
    if (tenths == NO_VALUE
        || GOOD_QUALITIES.indexOf(line.charAt(QUALITY)) < 0
        || missing.holds(tenths)) {
      return LineRule.Verdict.MISSING;
    }
    BigDecimal celsius = BigDecimal.valueOf(tenths, 1);
    try {
      Temperatures.check(celsius);
    } catch (BadRowException e) {
      throw new BadRowException("temperature " + celsius + " " + e.reason());
    }
    row.set(TemperatureMapper.KEY, lastKey);
    row.set(TemperatureMapper.TEMPERATURE, celsius);
    return LineRule.Verdict.READ;
  }

  private String keyOf(String line) {
    if (groupBy == GroupBy.LABEL) {
      return line.substring(USAF, WBAN) + "-" + line.substring(WBAN, DATE);
    }
    try {
      int digits = Integer.parseUnsignedInt(line, DATE, TIME, 10);
      LocalDate day = LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100);
      return groupBy.keyOf(
          new PartialDate(day.getYear(), day.getMonthValue(), day.getDayOfMonth()));
    } catch (NumberFormatException | DateTimeException | BadRowException e) {
      throw new BadRowException(
          "characters 16 to 23 are not the date of an ISD record" + OTHER_FORMAT);
    }
  }

  private static int tenthsIn(String line) {
    try {
      if (line.charAt(SIGN) == '+' || line.charAt(SIGN) == '-') {
        return Integer.parseInt(line, SIGN, QUALITY, 10);
      }
    } catch (NumberFormatException e) {
      // Refused below.
    }
    throw new BadRowException(
        "characters 88 to 92 are not the temperature of an ISD record, such as -0078"
            + OTHER_FORMAT);
  }
}
