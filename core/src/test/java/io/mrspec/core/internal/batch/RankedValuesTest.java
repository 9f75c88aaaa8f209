package io.mrspec.core.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class RankedValuesTest {
  @Property(tries = 150, seed = "1")
  void findsWhatSortingWouldHoweverFewAreHeld(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    boolean areFloats = random.nextBoolean();
    RankedValues ranked = new RankedValues(areFloats, 24L << random.nextInt(12));
    for (int group = 0; group < 2; group++) {
      BigDecimal base = BigDecimal.TEN.pow(random.nextInt(3) * 15);
      int spread = 1 << random.nextInt(30);
      List<byte[]> cells = new ArrayList<>();
      for (int lists = 1 + random.nextInt(3); lists > 0; lists--) {
        Bytes list = new Bytes();
        for (int count = 1 + random.nextInt(1500); count > 0; count--) {
          BigDecimal value =
              BigDecimal.valueOf(random.nextInt(spread) - spread / 2, random.nextInt(3) * 5);
          Bytes cell = new Bytes();
          if (areFloats) {
            TupleBytes.appendFloat(1e6 + value.doubleValue(), cell);
          } else {
            OrderedDecimals.append(new Decimal().set(base.add(value)), cell);
          }
          cells.add(cell.toArray());
          ValueList.append(cell.array(), 0, cell.length(), list);
        }
        ranked.add(list);
      }
      cells.sort(Arrays::compareUnsigned);

      assertThat(ranked.count()).isEqualTo(cells.size());
      for (int rank : new int[] {random.nextInt(cells.size()), 0, cells.size() - 1}) {
        assertThat(ranked.at(rank).toArray()).startsWith(cells.get(rank));
      }
      ranked.clear();
    }
  }
}
