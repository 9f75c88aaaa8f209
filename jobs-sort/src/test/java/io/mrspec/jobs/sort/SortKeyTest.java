package io.mrspec.jobs.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;

final class SortKeyTest {
  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          "a\u0000",
          "a\u0001b",
          "a\u0002",
          "a\tb",
          "a b",
          "ab",
          "\"a\"",
          "a\"",
          "q\"\n",
          "é",
          "😀",
          "\uFFFD",
          "x".repeat(200));
  private static final Comparator<List<String>> BY_BYTES =
      (one, other) -> Arrays.compare(utf8(one), utf8(other), Arrays::compareUnsigned);

  /** A row as plain objects. Its key is either texts or numbers. */
  private record Plain(
      List<String> texts, List<BigDecimal> numbers, BigDecimal value, List<String> others) {
    static final Comparator<Plain> BY_KEY =
        Comparator.comparing(Plain::texts, BY_BYTES)
            .thenComparing(
                Plain::numbers,
                (one, other) ->
                    Arrays.compare(
                        one.toArray(BigDecimal[]::new), other.toArray(BigDecimal[]::new)));

    SortKey key() {
      SortKey key = new SortKey();
      for (int index = 0; index < texts.size() + numbers.size(); index++) {
        if (index > 0) {
          key.nextCell();
        }
        if (texts.isEmpty()) {
          key.appendNumber(new Decimal().set(numbers.get(index)));
        } else {
          key.appendText(new Bytes().append(texts.get(index)));
        }
      }
      key.endKey();
      key.appendNumber(new Decimal().set(value));
      for (String other : others) {
        key.nextCell();
        key.appendText(new Bytes().append(other));
      }
      return key;
    }

    String line() {
      List<String> cells = new ArrayList<>(texts);
      Stream.concat(numbers.stream(), Stream.of(value))
          .forEach(number -> cells.add(number.stripTrailingZeros().toPlainString()));
      cells.addAll(others);
      cells.replaceAll(
          cell ->
              cell.startsWith("\"") || cell.contains("\t") || cell.contains("\n")
                  ? '"' + cell.replace("\"", "\"\"") + '"'
                  : cell);
      return String.join("\t", cells);
    }
  }

  @Property(tries = 5000, seed = "7")
  void comparatorsAgreeWithTheOrderOfTheObjects(
      @ForAll long seed, @ForAll boolean descending, @ForAll boolean byNumber) {
    Random random = new Random(seed);
    int keyCells = 1 + random.nextInt(2);
    Plain one = any(random, keyCells, byNumber);
    Plain fresh = any(random, keyCells, byNumber);
    Plain other =
        random.nextBoolean()
            ? fresh
            : new Plain(
                one.texts(),
                one.numbers(),
                random.nextBoolean() ? one.value() : fresh.value(),
                fresh.others());
    Comparator<BigDecimal> values =
        descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
    Comparator<Plain> rows =
        Plain.BY_KEY.thenComparing(Plain::value, values).thenComparing(Plain::others, BY_BYTES);

    assertThat(Integer.signum(order(descending).compare(one.key(), other.key())))
        .isEqualTo(Integer.signum(rows.compare(one, other)));
    assertThat(Integer.signum(new KeyGrouping().compare(one.key(), other.key())))
        .isEqualTo(Integer.signum(Plain.BY_KEY.compare(one, other)));
    assertThat(one.key()).hasToString(one.line());
  }

  private static ValueOrder order(boolean descending) {
    Configuration conf = new Configuration(false);
    Options.write(conf, ValueOrder.Settings.class, "order", descending ? "desc" : "asc");
    ValueOrder order = new ValueOrder();
    order.setConf(conf);
    return order;
  }

  private static Plain any(Random random, int keyCells, boolean byNumber) {
    List<BigDecimal> numbers =
        Stream.generate(() -> number(random)).limit(byNumber ? keyCells : 0).toList();
    return new Plain(
        texts(random, byNumber ? 0 : keyCells),
        numbers,
        number(random),
        texts(random, random.nextInt(3)));
  }

  private static BigDecimal number(Random random) {
    return BigDecimal.valueOf(
        random.nextLong() >> (random.nextBoolean() ? 61 : random.nextInt(64)), random.nextInt(3));
  }

  private static List<String> texts(Random random, int count) {
    return random.ints(count, 0, TEXTS.size()).mapToObj(TEXTS::get).toList();
  }

  private static byte[][] utf8(List<String> cells) {
    return cells.stream().map(cell -> cell.getBytes(UTF_8)).toArray(byte[][]::new);
  }
}
