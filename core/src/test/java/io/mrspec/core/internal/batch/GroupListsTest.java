package io.mrspec.core.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class GroupListsTest {
  @Property(tries = 60, seed = "1")
  void eachGroupGetsItsOwnTextsOfAnyLength(@ForAll long seed) {
    Random random = new Random(seed);
    GroupLists lists = new GroupLists(1 << 16);
    long[] slots = new long[1 + random.nextInt(40)];
    Map<Integer, List<String>> expected = new HashMap<>();
    for (int batch = 0; batch < 3; batch++) {
      Texts texts = new Texts(500);
      int[] places = random.ints(500, 0, slots.length).toArray();
      for (int row = 0; row < places.length; row++) {
        if (random.nextInt(9) > 0) {
          int length =
              random.nextInt(300) == 0 ? 70_000 : random.nextInt(random.nextBoolean() ? 18 : 300);
          String text = String.valueOf((char) ('a' + row % 26)).repeat(length);
          texts.set(row, new Bytes().append(text));
          expected.computeIfAbsent(places[row], group -> new ArrayList<>()).add(text);
        }
      }
      lists.addAll(slots, places, 0, texts, 0, 100);
      lists.addAll(slots, places, 0, texts, 100, places.length);
    }

    expected.forEach(
        (group, texts) -> {
          Bytes list = new Bytes();
          lists.appendTo(slots[group], list);
          assertThat(textsOf(list).stream().sorted().toList())
              .isEqualTo(texts.stream().sorted().toList());
        });
  }

  private static List<String> textsOf(Bytes list) {
    List<String> texts = new ArrayList<>();
    ValueList values = new ValueList();
    byte[] bytes = values.start(list);
    for (int count; (count = values.next()) > 0; ) {
      for (int index = 0; index < count; index++) {
        texts.add(new Bytes().view(bytes, values.from[index], values.to[index]).toString());
      }
    }
    return texts;
  }
}
