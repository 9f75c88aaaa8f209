package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.Column;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the sampled cells of one column say of its type. */
public final class Evidence implements FileFormat.Findings.Cells {
  /** After so many texts in a row that were no dates, only each of so many is tried as one. */
  private static final int PATIENCE = 16;

  private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";

  /** Compiled only for a number with three points. */
  private static final class Compiled {
    static final Pattern ADDRESS = Pattern.compile(OCTET + "(?:\\." + OCTET + "){3}");
  }

  private final MissingMarks marks;
  private final WrittenNumber number = new WrittenNumber();
  private final PlainNumbers plain = new PlainNumbers(DecimalMark.POINT);
  private final Decimal value = new Decimal();
  private final Bytes trimmed = new Bytes(0);
  private final Bytes lastDate = new Bytes(0);
  private @Nullable IsoDays isoDays;
  private Habits habits = Habits.NONE;
  private int cells;
  private int numbers;
  private int booleans;
  private int dates;
  private int texts;
  private int textsInRow;
  private boolean hasPoints;
  private boolean hasCodes;
  private boolean hasFloats;
  private boolean hasTimes;

  public Evidence(InputOptions options) {
    this(options.missingMarks());
  }

  Evidence(MissingMarks marks) {
    this.marks = marks;
    plain.doubtsZeros = true;
  }

  @Override
  public void add(Bytes cell) {
    Bytes text = Cells.trimmed(cell, trimmed);
    if (addPlainNumber(text) || isMissing(text)) {
      return;
    }
    if (BooleanParser.valueOf(text.array(), text.from(), text.to()) != Packed.NONE) {
      booleans++;
    } else if (!addNumber(text)) {
      addDateOrText(text);
    }
  }

  @Override
  public void addString(Bytes cell) {
    Bytes text = Cells.trimmed(cell, trimmed);
    if (isMissing(text)) {
      return;
    }
    if (number.scan(text) && number.allowsMark('.')) {
      texts++;
    } else {
      addDateOrText(text);
    }
  }

  /** The type that most values have. With none it is text. */
  public Column.Type type() {
    if (2 * numbers > valueCount() && !hasCodes) {
      return hasFloats ? Column.Type.FLOAT : Column.Type.NUMBER;
    }
    if (2 * dates > valueCount()) {
      return hasTimes ? Column.Type.TIMESTAMP : Column.Type.DATE;
    }
    return 2 * booleans > valueCount() ? Column.Type.BOOLEAN : Column.Type.TEXT;
  }

  /** Whether every value has the type. */
  boolean isUnanimous() {
    return Math.max(numbers, Math.max(dates, booleans)) == valueCount();
  }

  /** Whether most values are more than words, as also codes such as {@code 007} are. */
  boolean isMostlyValues() {
    return 2 * texts < valueCount();
  }

  public int cellCount() {
    return cells;
  }

  /** How many cells were not missing. */
  public int valueCount() {
    return numbers + booleans + dates + texts;
  }

  public CellStyle style(CellStyle.Basis basis) {
    return new CellStyle(basis, (hasPoints ? habits.withPoints() : habits).shown());
  }

  private boolean isMissing(Bytes text) {
    cells++;
    return marks.holdsText(text);
  }

  /** A short way for the commonest numbers. */
  private boolean addPlainNumber(Bytes text) {
    boolean isShort = text.length() <= WrittenNumber.FLOAT_DIGITS && marks.packedByTag().isEmpty();
    long packed = isShort ? plain.read(text.array(), text.from(), text.to()) : Packed.NONE;
    if (packed == Packed.NONE) {
      return false;
    }
    cells++;
    numbers++;
    hasPoints |= Packed.scale(packed) > 0;
    return true;
  }

  private boolean addNumber(Bytes text) {
    if (!number.scan(text)) {
      // As pandas and mrspec write it.
      boolean isInfinite =
          text.length() <= 4 && text.startsWith(text.length() == 3 ? "inf" : "-inf");
      hasFloats |= isInfinite;
      numbers += isInfinite ? 1 : 0;
      return isInfinite;
    }
    int mark = number.allowsMark('.') ? '.' : ',';
    if (!number.allowsMark(mark) || (mark == ',' && isAddress(text))) {
      return false;
    }
    boolean isFloat = number.looksLikeFloat(mark);
    boolean isExact = number.readInto(value, mark);
    if (!isExact || !marks.holds(value)) {
      numbers++;
      hasFloats |= isFloat;
      hasCodes |= number.hasLeadingZero() || (!isExact && !isFloat);
      habits = habits.with(number);
    }
    return true;
  }

  /** {@code 192.168.100.200} would pass for a number with groups. */
  private boolean isAddress(Bytes text) {
    return number.lastMark() == '.' && Compiled.ADDRESS.matcher(text.toString()).matches();
  }

  private void addDateOrText(Bytes text) {
    if (lastDate.sameAs(text) || (isWorthTrying() && Moment.mayBeIn(text) && addDate(text))) {
      dates++;
      textsInRow = 0;
    } else {
      texts++;
      textsInRow++;
    }
  }

  private boolean isWorthTrying() {
    return textsInRow < PATIENCE || textsInRow % PATIENCE == 0;
  }

  private boolean addDate(Bytes text) {
    isoDays = isoDays == null ? new IsoDays() : isoDays;
    if (IsoDays.microsAfter(text.array(), text.from(), text.to()) != Clock.NONE
        && isoDays.read(text.array(), text.from()) != Packed.NONE) {
      hasTimes |= text.length() > IsoDays.LENGTH;
      return true;
    }
    Moment moment = Moment.read(text).orElse(null);
    if (moment != null) {
      hasTimes |= moment.hasTime();
      habits = habits.with(moment);
      lastDate.clear().append(text);
    }
    return moment != null;
  }
}
