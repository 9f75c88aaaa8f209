package io.mrspec.core.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.input.BadRecord;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the columns that are read at once to the lines that are read one by one. */
class ColumnsAtOnceTest {
  private static final List<String> ODD_CELLS =
      List.of(
          "",
          " ",
          "é",
          "\u3000温\u00A0",
          " a ",
          "\"q\"",
          "\" 7 \"",
          "\"\"",
          "\"a\"\"b\"",
          " \"8\"",
          "a\"b",
          "!",
          "-",
          ".",
          "-.5",
          "5.",
          "--1",
          "1-",
          "1.2.3",
          "1.234",
          "-123",
          "-1,5",
          "1,234",
          "12345678",
          "-1234567",
          "123456789",
          "-0.0",
          "1e3",
          "+4",
          " 6",
          "12345678901234567890");

  @Property(seed = "1", tries = 400)
  void readsAsTheGeneralWayDoesAndInItsOrder(@ForAll long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    String separator = List.of("\t", ";", ",", " ").get(random.nextInt(4));
    boolean numberIsFirst = random.nextBoolean();
    int rarity = 2 << random.nextInt(9);
    StringBuilder text = new StringBuilder();
    for (int line = 0, count = random.nextInt(100, 1500); line < count; line++) {
      List<String> cells =
          new ArrayList<>(
              List.of(
                  "n".repeat(random.nextInt(1, 20)),
                  BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), random.nextInt(3))
                      .toPlainString()));
      boolean isOdd = line > 70 && random.nextInt(rarity) == 0;
      if (isOdd) {
        cells.set(random.nextInt(2), ODD_CELLS.get(random.nextInt(ODD_CELLS.size())));
      }
      Collections.rotate(cells, numberIsFirst ? 1 : 0);
      text.append(String.join(separator, cells));
      text.append(
          isOdd
              ? List.of("\n", "\r", "\r\n", "\n\n\r\n", separator + "\n", separator + "x\n")
                  .get(random.nextInt(6))
              : seed % 2 == 0 ? "\n" : "\r\n");
    }
    NamesAndNumbers plain = reader(separator, numberIsFirst);
    NamesAndNumbers quick = reader(separator, numberIsFirst);
    plain.readsColumnsAtOnce = false;

    assertThat(quick.read(text.toString())).isEqualTo(plain.read(text.toString()));
    assertThat(quick.rejected)
        .extracting(BadRecord::line, BadRecord::reason)
        .isEqualTo(
            plain.rejected.stream()
                .map(bad -> org.assertj.core.groups.Tuple.tuple(bad.line(), bad.reason()))
                .toList());
    assertThat(quick.oddLines < plain.oddLines || text.indexOf("\"\"b") >= 0).isTrue();
  }

  private static NamesAndNumbers reader(String separator, boolean numberIsFirst) {
    NamesAndNumbers reader = new NamesAndNumbers();
    reader.options = new TableOptions(Optional.of(separator), 0, Optional.empty());
    reader.nameColumn = numberIsFirst ? "2" : "1";
    reader.numberColumn = numberIsFirst ? "1" : "2";
    reader.setsAside = true;
    return reader;
  }
}
