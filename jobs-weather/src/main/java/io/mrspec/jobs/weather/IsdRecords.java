package io.mrspec.jobs.weather;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Cells;
import java.io.IOException;
import java.util.List;

/**
 * Reads NOAA's Integrated Surface Data, whose fields lie at fixed places, here counted from 0.
 *
 * <pre>
 * 4: USAF station  10: WBAN station  15: yyyyMMdd  87: sign and four digits of tenths  92: quality
 * </pre>
 */
final class IsdRecords {
  private static final int USAF = 4;
  private static final int WBAN = 10;
  private static final int DATE = 15;
  private static final int SIGN = 87;
  private static final int QUALITY = 92;
  private static final int NO_VALUE = 9999;
  private static final String GOOD_QUALITIES = "01459";
  private static final String OTHER_FORMAT = "; leave out -p format= for a table";

  private final boolean byStation;
  private final DateKeys dateKeys;
  private final MissingMarks missing;
  private final Reading reading = new Reading();
  private final Decimal value = new Decimal();
  private final Bytes date = new Bytes(0);
  private final Bytes key = new Bytes();

  IsdRecords(WeatherOptions options, DateReader dateReader) {
    byStation = options.by() == GroupBy.LABEL;
    missing = new MissingMarks(options.missing());
    dateKeys =
        new DateKeys(
            dateReader,
            (text, problem) ->
                new BadRowException(
                    "characters 16 to 23 are not the date of an ISD record" + OTHER_FORMAT),
            List::of);
  }

  void read(TextInput input, ReadingSink sink) throws IOException, InterruptedException {
    while (input.next()) {
      readBlock(input, sink);
    }
  }

  private void readBlock(TextInput input, ReadingSink sink)
      throws IOException, InterruptedException {
    byte[] bytes = input.bytes();
    int to = input.to();
    for (int from = input.from(); from < to; ) {
      int end = Lines.end(bytes, from, to);
      try {
        if (Cells.trimmedEnd(bytes, from, end) > from) {
          parse(bytes, from, end);
          sink.add(key, reading);
        }
      } catch (BadRowException e) {
        input.reject(from, end, e.reason());
      }
      from = Lines.next(bytes, end, to);
    }
  }

  private void parse(byte[] bytes, int from, int end) throws BadRowException {
    if (end - from <= QUALITY) {
      throw new BadRowException(
          "the line is too short for an ISD record, whose temperature ends at character 93"
              + OTHER_FORMAT);
    }
    int tenths = tenths(bytes, from + SIGN);
    if (byStation) {
      key.clear()
          .append(bytes, from + USAF, from + WBAN)
          .append('-')
          .append(bytes, from + WBAN, from + DATE);
    } else {
      dateKeys.read(
          date.view(bytes, from + DATE, from + DATE + TimeOfDay.COMPACT_DATE_LENGTH), key);
    }
    if (tenths == NO_VALUE
        || GOOD_QUALITIES.indexOf(bytes[from + QUALITY]) < 0
        || missing.holdsNumber(value.set(tenths, 0))) {
      reading.setMissing();
    } else if (!reading.set(value.set(tenths, 1))) {
      throw new BadRowException("temperature " + value + " " + Reading.OUT_OF_RANGE);
    }
  }

  private static int tenths(byte[] bytes, int sign) throws BadRowException {
    // '+' and '-' lie on either side of ','.
    int factor = ',' - bytes[sign];
    boolean isValid = factor * factor == 1;
    int tenths = 0;
    for (int at = sign + 1; at < sign + QUALITY - SIGN; at++) {
      isValid &= Cells.isDigit(bytes[at]);
      tenths = 10 * tenths + (bytes[at] - '0');
    }
    if (!isValid) {
      throw new BadRowException(
          "characters 88 to 92 are not the temperature of an ISD record, such as -0078"
              + OTHER_FORMAT);
    }
    return factor * tenths;
  }
}
