package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What stands for a missing value: the usual words, and the user's words and numbers. */
public final class MissingMarks {
  static final MissingMarks USUAL = new MissingMarks(Optional.empty());

  private final Set<String> words =
      new HashSet<>(List.of("", "na", "n/a", "#n/a", "<na>", "nan", "null"));
  private final List<Decimal> numbers = new ArrayList<>();
  private final List<long[]> packedByTag = new ArrayList<>();

  /** No cell of more bytes is a word. */
  private int longest = "#n/a".length();

  /**
   * Takes marks with commas between them, as a user gives them.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public MissingMarks(Optional<String> given) {
    String text = given.orElse("");
    if (text.strip().matches("[-+]?\\d+,\\d+")) {
      throw new IllegalArgumentException(
          "option 'missing' could be one number or two; write '"
              + text.replace(',', '.')
              + "' or '"
              + text.replace(",", ", ")
              + "'");
    }
    for (String mark : text.split(",", -1)) {
      words.add(mark.strip().toLowerCase(Locale.ROOT));
      longest = Math.max(longest, 3 * mark.length());
      numberIn(mark.strip()).ifPresent(this::add);
    }
  }

  public boolean holds(long number) {
    return !numbers.isEmpty() && holds(new Decimal().setWhole(number));
  }

  boolean holds(Decimal value) {
    for (Decimal number : numbers) {
      if (number.sameAs(value)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the cell is one of the marks, in any letter case. */
  boolean holdsText(Bytes cell) {
    return cell.length() == 0
        || (cell.length() <= longest && words.contains(cell.toString().toLowerCase(Locale.ROOT)));
  }

  /** For each number, what it is packed as with each tag: with each count of decimals. */
  List<long[]> packedByTag() {
    return packedByTag;
  }

  private void add(BigDecimal mark) {
    Decimal number = new Decimal().set(mark);
    long[] forms = new long[Packed.TAG + 1];
    for (int scale = 0; scale <= Decimal.MAX_SCALE; scale++) {
      forms[scale + Packed.WHOLE] = Packed.alignedWith(Packed.of(number), Packed.of(0, scale));
    }
    numbers.add(number);
    packedByTag.add(forms);
  }

  private static Optional<BigDecimal> numberIn(String mark) {
    try {
      BigDecimal number = new BigDecimal(mark.replace('−', '-'));
      // No cell can hold a number so long, and writing it out could take all memory.
      return Math.abs((long) number.scale()) > 100 ? Optional.empty() : Optional.of(number);
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }
}
