package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Bytes;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class PlainColumnTest {
  @Property(tries = 300, seed = "1")
  void readsWhatTheNumbersAloneWould(@ForAll long seed) {
    Random random = new Random(seed);
    int count = 400;
    int longest = 1 + random.nextInt(20);
    PlainNumbers plain = new PlainNumbers(DecimalMark.POINT);
    plain.doubtsZeros = random.nextBoolean();
    plain.trust(random.nextBoolean() ? '.' : 0);
    Bytes text = new Bytes();
    int[] from = new int[count];
    int[] to = new int[count];
    for (int row = 0; row < count; row++) {
      from[row] = text.to();
      int length = random.nextInt(longest + 1);
      for (int at = 0; at < length; at++) {
        boolean isOdd = random.nextInt(at == 0 ? 3 : 9) == 0;
        text.append(
            isOdd
                ? (at == 0 ? "--.+" : "....,-e ").charAt(random.nextInt(at == 0 ? 4 : 8))
                : '0' + random.nextInt(10));
      }
      to[row] = text.to();
      text.append(";-1".charAt(random.nextInt(3)));
    }
    byte[] bytes = text.reserve(Cells.PADDING);
    long[] numbers = new long[count];

    new PlainColumn().read(plain, bytes, from, to, count, numbers);

    for (int row = 0; row < count; row++) {
      String cell = new String(bytes, from[row], to[row] - from[row], UTF_8);
      if (numbers[row] != Packed.NONE || cell.length() <= 2 * Long.BYTES) {
        assertThat(numbers[row]).as(cell).isEqualTo(plain.read(bytes, from[row], to[row]));
      }
    }
  }
}
