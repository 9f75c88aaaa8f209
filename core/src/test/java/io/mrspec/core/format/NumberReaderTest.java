package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.internal.batch.Packed;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class NumberReaderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          +5          | ANY   |       | 5
          −５         | ANY   |       | -5
          -0.0        | ANY   |       | 0
          .5          | ANY   |       | 0.5
          1.5E-3      | ANY   |       | 0.0015
          1e37        | ANY   |       | 10000000000000000000000000000000000000
          0,125       | ANY   |       | 0.125
          1.234       | ANY   |       | 1.234
          1,234.5     | ANY   |       | 1234.5
          1.234,5     | ANY   |       | 1234.5
          1.234.567   | ANY   |       | 1234567
          12,34,567   | ANY   |       | 1234567
          1'234.50    | ANY   |       | 1234.5
          1 234,5     | ANY   |       | 1234.5
          1,234       | ANY   | point | 1234
          1,234       | ANY   | comma | 1.234
          1.234       | ANY   | comma | 1234
          1,234       | SMALL |       | 1.234
          1,234       | WHOLE |       | 1234
          1.234       | WHOLE |       | 1234
          1234.000    | WHOLE |       | 1234
          """)
  void readsEachWayToWriteNumber(
      String cell, NumberReader.Kind kind, String decimal, String expected) throws Exception {
    NamesAndNumbers table = new NamesAndNumbers();
    table.kind = kind;
    table.options = new TableOptions(Optional.empty(), 0, Optional.ofNullable(decimal));
    // Twice, since a reader learns from the first.
    assertThat(table.read(("a\t" + cell + "\n").repeat(2)))
        .containsExactly("a=" + expected, "a=" + expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        ".",
        "5²",
        "1,23,4",
        "1.2.3",
        "12 34",
        "1e",
        "--1",
        "5-",
        "(5)",
        "0x10",
        "NaN",
        "1e38",
        "1e-39",
        "1e99999999999"
      })
  void refusesWhatIsNoNumberOrTooLong(String cell) {
    NamesAndNumbers table = new NamesAndNumbers();
    table.options = new TableOptions(Optional.of("tab"), 0, Optional.empty());
    assertThatThrownBy(() -> table.read("a\t1\nb\t" + cell + "\n"))
        .hasMessageContainingAll(":2:", "'" + cell + "'");
  }

  @Property(tries = 20_000, seed = "4")
  void plainNumbersAgreeWithBigDecimal(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "-" : "");
    for (int count = random.nextInt(21); count > 0; count--) {
      text.append(
          random.nextInt(12) > 0
              ? (char) ('0' + random.nextInt(10))
              : "...-/:é".charAt(random.nextInt(7)));
    }
    PlainNumbers plain = new PlainNumbers(DecimalMark.POINT);
    plain.trust('.');
    byte[] bytes = ("9" + text + "9".repeat(Cells.PADDING)).getBytes(UTF_8);
    long number = plain.read(bytes, 1, bytes.length - Cells.PADDING);
    if (number == Packed.NONE) {
      assertThat(text.length() > 17 || !text.toString().matches("-?\\d*\\.?\\d+"))
          .as("%s", text)
          .isTrue();
    } else {
      assertThat(BigDecimal.valueOf(Packed.unscaled(number), Packed.scale(number)))
          .isEqualTo(new BigDecimal(text.toString()));
    }
  }
}
