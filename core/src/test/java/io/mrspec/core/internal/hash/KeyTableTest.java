package io.mrspec.core.internal.hash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.internal.batch.ValueList;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class KeyTableTest {
  @Property(tries = 60, seed = "1")
  void countsAsAMapDoesThroughGrowthAndClearing(@ForAll long seed) {
    Random random = new Random(seed);
    KeyTable table = new KeyTable(1, 64 << 20);
    for (int round = 0; round < 3; round++) {
      Map<String, Long> expected = new HashMap<>();
      int keyCount = 1 << random.nextInt(17);
      int shortest = random.nextInt(70);
      for (int batches = random.nextInt(25); batches >= 0; batches--) {
        int count = random.nextInt(KeyTable.BATCH + 1);
        int[] from = new int[count];
        int[] to = new int[count];
        Bytes keys = new Bytes();
        for (int index = 0; index < count; index++) {
          int number = random.nextInt(keyCount);
          String key =
              "\0".repeat(number % 31 == 0 ? number % 80 : shortest + number % 9)
                  + (number < 9 ? "" : number)
                  + "-".repeat(number % 2 * shortest / 4);
          expected.merge(key, 1L, Long::sum);
          from[index] = keys.to();
          to[index] = keys.append(key).to();
        }
        int[] places = table.locate(keys.toArray(), from, to, 0, count);
        for (int index = 0; index < count; index++) {
          table.numbers()[places[index]]++;
        }
        assertThat(table.makeRoom()).isTrue();
      }

      assertThat(
              IntStream.range(0, table.size())
                  .mapToObj(table::placeOf)
                  .collect(
                      Collectors.toMap(
                          place -> table.keyAt(place, new Bytes()).toString(),
                          place -> table.numbers()[place])))
          .isEqualTo(expected);
      table.clear();
    }
  }

  @Test
  void distinctValuesComeOnceEachFromATableThatIsFarTooSmall() throws IOException {
    DistinctValues distinct = new DistinctValues(0);
    List<String> passed = new ArrayList<>();
    ValueList values = new ValueList();
    ValueList.Taker taker =
        list -> {
          byte[] bytes = values.start(list);
          for (int count; (count = values.next()) > 0; ) {
            for (int index = 0; index < count; index++) {
              passed.add(new Bytes().view(bytes, values.from[index], values.to[index]).toString());
            }
          }
        };
    Set<String> expected = new HashSet<>();
    Random random = new Random(1);

    for (int lists = 0; lists < 150; lists++) {
      Bytes list = new Bytes();
      for (int count = 0; count < 2000; count++) {
        int number = random.nextInt(200_000);
        String text =
            "-".repeat(number % 5000 == 0 ? KeyTable.MAX_KEY_BYTES : number % 30) + number;
        expected.add(text);
        ValueList.append(text.getBytes(UTF_8), 0, text.length(), list);
      }
      distinct.add(list, taker);
    }
    distinct.finish(taker);

    assertThat(passed.size()).isEqualTo(expected.size());
    assertThat(new HashSet<>(passed).equals(expected)).isTrue();
  }

  @Test
  void aTableWithNoBudgetIsNotWidenedByItsFirstKeys() {
    KeyTable table = KeyTable.unbounded(1);
    table.locate(new byte[200], new int[] {0, 0}, new int[] {60, 61}, 0, 2);
    assertThat(table.placeOf(1) - table.placeOf(0)).isEqualTo(3);
  }
}
