package io.mrspec.jobs.weather;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What stands for a missing value: the usual words, and the user's words and numbers. */
final class MissingMarks {
  private static final List<String> USUAL = List.of("", "na", "n/a", "#n/a", "<na>", "nan", "null");

  private static final Pattern NINES = Pattern.compile("-99(\\.9+)?|999");

  private final byte[][] words;
  private final Decimal[] numbers;

  MissingMarks(Optional<String> given) {
    List<byte[]> texts = new ArrayList<>();
    List<Decimal> values = new ArrayList<>();
    USUAL.forEach(word -> texts.add(word.getBytes(UTF_8)));
    for (String mark : given.map(MissingMarks::split).orElse(List.of())) {
      texts.add(mark.getBytes(UTF_8));
      numberIn(mark).ifPresent(number -> values.add(new Decimal().set(number)));
    }
    words = texts.toArray(byte[][]::new);
    numbers = values.toArray(Decimal[]::new);
  }

  /** The marks in the option's text, which commas separate. */
  static List<String> split(String text) {
    if (text.strip().matches("[-+]?\\d+,\\d+")) {
      throw new IllegalArgumentException(
          "option 'missing' could be one number or two; write '"
              + text.replace(',', '.')
              + "' or '"
              + text.replace(",", ", ")
              + "'");
    }
    return Stream.of(text.split(",", -1)).map(String::strip).toList();
  }

  /** Whether it is one of the marks that archives use, and that lie in the range of readings. */
  static boolean looksLikeMark(Decimal value) {
    return !(value.isCompact() && Reading.isUsual(value.unscaled(), value.scale()))
        && NINES.matcher(value.toString()).matches();
  }

  /** Whether the cell is one of the marks, with ASCII letters in either case. */
  boolean holdsText(Bytes cell) {
    for (byte[] word : words) {
      int same = 0;
      while (word.length == cell.length()
          && same < word.length
          && lower(word[same]) == lower(cell.array()[cell.from() + same])) {
        same++;
      }
      if (same == word.length && same == cell.length()) {
        return true;
      }
    }
    return false;
  }

  boolean holdsNumber(Decimal value) {
    for (Decimal number : numbers) {
      if (number.sameAs(value)) {
        return true;
      }
    }
    return false;
  }

  private static int lower(byte character) {
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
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
