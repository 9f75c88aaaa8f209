package io.mrspec.jobs.weather;

import io.mrspec.core.format.FileColumns;
import io.mrspec.core.format.Line;
import io.mrspec.core.format.LineRule;
import io.mrspec.core.format.Table;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/**
 * GHCN-Daily as CSV, with one value on each row.
 *
 * <pre>station, yyyyMMdd, element, tenths, measurement flag, quality flag, source, time</pre>
 */
final class Ghcn {
  private static final int STATION = 1;
  private static final int DATE = 2;
  private static final int ELEMENT = 3;
  private static final int VALUE = 4;
  private static final int QUALITY = 6;
  private static final int ELEMENT_LENGTH = 4;
  private static final String OTHER_FORMAT = "; leave out -p format= for other tables";

  private final WeatherOptions options;
  private final Bytes wanted = new Bytes();

  Ghcn(WeatherOptions options) {
    this.options = options;
    wanted.append(options.element().orElseThrow().strip().toUpperCase(Locale.ROOT));
  }

  Table table() {
    Optional<String> missing = Optional.of(options.missing().orElse("") + ", -9999");
    return Table.of(
            options.table(),
            TemperatureMapper.key(options).at(options.by() == GroupBy.LABEL ? STATION : DATE),
            Temperatures.field(missing, new BigDecimal("0.1")).at(VALUE))
        .guessing(this::addRules);
  }

  private void addRules(FileColumns file) {
    if (file.count() < VALUE) {
      throw new BadRowException(
          "a row of GHCN-Daily starts with a station, a date, an element and a value"
              + OTHER_FORMAT);
    }
    // The last cells are often empty throughout a file's first lines.
    file.allowRaggedLines();
    file.usualIf(ELEMENT, wanted::sameAs);
    file.usualIf(QUALITY, flag -> flag.length() == 0);
    file.judgeOddLines(this::judge);
    file.failIfNoRows("no row has the element " + wanted + "; choose another with -p element=");
  }

  private LineRule.Verdict judge(Line line) {
    if (line.size() < ELEMENT || line.utf8(ELEMENT - 1).length() != ELEMENT_LENGTH) {
      throw new BadRowException(
          "the element in column 3 is not one of GHCN-Daily, such as TMAX" + OTHER_FORMAT);
    }
    if (!wanted.sameAs(line.utf8(ELEMENT - 1))) {
      return LineRule.Verdict.SKIP;
    }
    boolean isFlagged = line.size() >= QUALITY && line.utf8(QUALITY - 1).length() > 0;
    return isFlagged ? LineRule.Verdict.MISSING : LineRule.Verdict.READ;
  }
}
