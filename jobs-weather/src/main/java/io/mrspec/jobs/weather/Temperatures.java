package io.mrspec.jobs.weather;

import io.mrspec.core.format.Field;
import io.mrspec.core.format.MissingMarks;
import io.mrspec.core.format.NumberField;
import io.mrspec.core.row.BadRowException;
import java.math.BigDecimal;
import java.util.Optional;

/** What a temperature is. */
final class Temperatures {
  private static final BigDecimal LOWEST = new BigDecimal("-273.15");
  private static final int HIGHEST = 999;

  /** The marks that archives use for a missing value, and that lie in the range of readings. */
  private static final String NINES = "-99(\\.9+)?|999";

  private static final int HIGHEST_LOW_MARK = -99;

  private Temperatures() {}

  static NumberField field(Optional<String> missing, BigDecimal scale) {
    boolean isAsWritten = missing.isEmpty() && scale.compareTo(BigDecimal.ONE) == 0;
    return Field.number(TemperatureMapper.TEMPERATURE)
        .small()
        // A star flags an estimate.
        .endingIn("°C", "°c", "ºC", "ºc", "° C", "℃", "C", "c", "°", "*")
        .missing(new MissingMarks(missing))
        .orNoRow()
        .scaledBy(scale)
        .checkedOutside(
            HIGHEST_LOW_MARK,
            HIGHEST,
            isAsWritten ? Temperatures::checkUnmarked : Temperatures::check);
  }

  static void check(BigDecimal celsius) {
    if (celsius.compareTo(LOWEST) < 0 || celsius.compareTo(BigDecimal.valueOf(HIGHEST)) > 0) {
      throw new BadRowException(
          "is outside -273.15 to 999; if it marks a missing value, say so with -p missing=, and for tenths use -p scale=0.1");
    }
  }

  private static void checkUnmarked(BigDecimal celsius) {
    String plain = celsius.stripTrailingZeros().toPlainString();
    if (plain.matches(NINES)) {
      throw new BadRowException(
          "usually marks a missing value; say so with -p missing="
              + plain
              + ", or give -p missing=NA if it is a reading");
    }
    check(celsius);
  }
}
