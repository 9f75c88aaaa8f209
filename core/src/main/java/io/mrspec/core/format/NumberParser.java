package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.function.Supplier;

/** Exact numbers and floats. Only a plain number, such as {@code 10.10}, keeps trailing zeros. */
final class NumberParser extends CellParser {
  /** From here on, a float has too few bits left for the decimals of an exact amount. */
  private static final double COARSE = 1e11;

  /** No program prints a float with more digits, unless it is asked to. */
  private static final int PRINTED_DIGITS = 17;

  private final NumberReader reader;
  private final boolean refusesZeros;

  NumberParser(
      Column column,
      CellStyle.Basis basis,
      InputOptions options,
      DecimalMark mark,
      Supplier<Habits> habits) {
    super(column, basis, options);
    reader = new NumberReader(mark, NumberReader.Kind.ANY, habits);
    refusesZeros = basis == CellStyle.Basis.INFERRED;
    reader.plain().doubtsZeros = refusesZeros;
  }

  @Override
  void readAll(CellRun cells, Vector into) {
    long[] packed = into instanceof Numbers numbers ? numbers.packed() : cells.scratch;
    boolean areRead =
        cells.plainColumn.readAll(
            reader.plain(), cells.bytes, cells.from, cells.to, cells.size, packed);
    if (reader.plain().hasMetComma()) {
      dropZerosAfterCommas(cells, packed);
    }
    for (long[] mark : marks.packedByTag()) {
      for (int row = 0; row < cells.size; row++) {
        packed[row] = packed[row] == mark[Packed.tag(packed[row])] ? Packed.NONE : packed[row];
      }
    }
    if (into instanceof Floats floats) {
      for (int row = 0; row < cells.size; row++) {
        floats.values[row] = Packed.isSmall(packed[row]) ? nearest(packed[row]) : Double.NaN;
        packed[row] = Math.abs(floats.values[row]) < COARSE ? packed[row] : Packed.NONE;
      }
    }
    cells.fillsEachRow |= areRead;
    if (!areRead || into instanceof Floats || !marks.packedByTag().isEmpty()) {
      readOdd(cells, packed, into);
    }
  }

  @Override
  boolean tryRead(Bytes text, Vector into, int row) {
    int mark = reader.scan(text);
    if (mark == 0) {
      return into instanceof Floats floats && readInfinity(text, floats, row);
    }
    WrittenNumber written = reader.written();
    Decimal value = reader.value();
    boolean needsExact =
        into instanceof Numbers || !marks.packedByTag().isEmpty() || !written.looksLikeFloat(mark);
    boolean isExact = needsExact && written.readInto(value, mark);
    if (isExact && marks.holds(value)) {
      return true;
    }
    if (refusesZeros && written.hasLeadingZero()) {
      throw new BadRowException(
          "has a leading zero, which the surveyed numbers of its column lacked; keep it with "
              + byTypes("text")
              + ", or drop it with "
              + byTypes(column.type().toString()));
    }
    if (into instanceof Floats floats) {
      floats.values[row] = floatOf(written, mark, isExact);
    } else if (!isExact) {
      throw new BadRowException(NumberReader.TOO_LONG + "; give " + byTypes("float") + " or text");
    } else {
      Numbers numbers = (Numbers) into;
      numbers.set(row, isPlain(text) ? value : value.set(withoutZeros(value)));
    }
    return true;
  }

  @Override
  String mismatch() {
    return "is not a number" + reader.markHint();
  }

  private double floatOf(WrittenNumber written, int mark, boolean isExact) {
    double value = written.toDouble(mark);
    int digits = written.significantDigits();
    if (Double.isInfinite(value)) {
      throw new BadRowException("is too large for a float; give " + byTypes("text"));
    }
    boolean mayChange =
        basis == CellStyle.Basis.INFERRED
            && digits > WrittenNumber.FLOAT_DIGITS
            && (Math.abs(value) >= COARSE || digits > PRINTED_DIGITS)
            && !written.looksLikeFloat(mark);
    if (mayChange && !(isExact && keeps(value, reader.value().toBigDecimal(), digits))) {
      throw new BadRowException(
          "would lose digits as a float, the type that the survey found for its column; give "
              + byTypes("number")
              + ", text or float");
    }
    return value;
  }

  private static boolean keeps(double value, BigDecimal exact, int digits) {
    return new BigDecimal(value).round(new MathContext(digits)).compareTo(exact) == 0;
  }

  /** The float nearest to a small number, or NaN where a tie is too close to call. */
  private static double nearest(long packed) {
    long unscaled = Packed.unscaled(packed);
    double power = (double) Decimal.powerOfTen(Packed.scale(packed));
    double high = (double) unscaled;
    double quotient = high / power;
    long low = unscaled - (long) high;
    if (low == 0) {
      return quotient;
    }
    // The remainder of a division of floats is itself a float.
    double rest = (Math.fma(-quotient, power, high) + (double) low) / power;
    double below = quotient + rest * (1 - 1e-9);
    return below == quotient + rest * (1 + 1e-9) ? below : Double.NaN;
  }

  private static boolean readInfinity(Bytes text, Floats floats, int row) {
    String word = text.toString().toLowerCase(Locale.ROOT);
    String bare = word.startsWith("-") || word.startsWith("+") ? word.substring(1) : word;
    boolean isInfinite = bare.equals("inf") || bare.equals("infinity");
    floats.values[row] =
        !isInfinite
            ? Double.NaN
            : word.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    return isInfinite;
  }

  private static void dropZerosAfterCommas(CellRun cells, long[] packed) {
    for (int row = 0; row < cells.size; row++) {
      int scale = Packed.isSmall(packed[row]) ? Packed.scale(packed[row]) : 0;
      if (scale > 0 && cells.bytes[cells.to[row] - scale - 1] == ',') {
        packed[row] = Packed.withScale(packed[row], 0);
      }
    }
  }

  private static boolean isPlain(Bytes text) {
    for (int index = 0; index < text.length(); index++) {
      byte character = text.byteAt(index);
      if (!Cells.isDigit(character) && character != '.' && character != '-') {
        return false;
      }
    }
    return true;
  }

  private static BigDecimal withoutZeros(Decimal value) {
    return value.toBigDecimal().stripTrailingZeros();
  }
}
