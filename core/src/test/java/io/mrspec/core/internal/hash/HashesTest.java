package io.mrspec.core.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashesTest {
  private static final int BITS = 14;
  private static final int KEYS = 1 << BITS;

  @Test
  void spreadsShortKeysThatAFixedMultiplierWouldJoin() {
    assertSpread(key -> hashOf(key, -key * 0x9E3779B97F4A7C15L));
    assertSpread(key -> hashOf((long) key << 57, (long) (key >> 7) << 57));
    assertSpread(key -> hashOf(key, 0));
    assertSpread(key -> hashOf(0, key));
  }

  @Test
  void spreadsLongKeysWhoseTopBitsCancelUnderAnyMultiplier() {
    assertSpread(
        key -> {
          byte[] bytes = new byte[16 * BITS];
          for (int bit = 0; bit < BITS; bit++) {
            bytes[16 * bit + 7] = (byte) ((key >> bit) << 7);
            bytes[16 * bit + 15] = bytes[16 * bit + 7];
          }
          return Hashes.of(bytes, 0, bytes.length);
        });
  }

  @Test
  void spreadsKeysThatDifferInLengthAlone() {
    byte[] zeros = new byte[KEYS];
    assertSpread(length -> Hashes.of(zeros, 0, length));
  }

  @Test
  void aTableListsItsKeysByArrivalWhateverTheSeed() {
    KeyTable table = new KeyTable(2, 8 << 20);
    List<String> keys = IntStream.range(0, KEYS).mapToObj(n -> n + "-".repeat(n % 30)).toList();
    for (String key : keys) {
      byte[] bytes = new Bytes().append(key).toArray();
      table.locate(bytes, new int[2], new int[] {bytes.length, bytes.length}, 0, 2);
      assertThat(table.makeRoom()).isTrue();
    }

    List<String> listed = new ArrayList<>();
    for (int arrival = 0; arrival < table.size(); arrival++) {
      listed.add(table.keyAt(table.placeOf(arrival), new Bytes()).toString());
    }
    assertThat(listed).isEqualTo(keys);
  }

  /** Random slots would be 63% distinct. */
  private static void assertSpread(IntToLongFunction hash) {
    assertThat(
            IntStream.range(0, KEYS)
                .mapToLong(key -> hash.applyAsLong(key) >>> (Long.SIZE - BITS))
                .distinct()
                .count())
        .isGreaterThan(KEYS / 4);
  }

  private static long hashOf(long first, long second) {
    long[] hash = new long[1];
    Hashes.ofAll(new long[][] {{first}, {second}}, 1, hash);
    return hash[0] << Integer.SIZE;
  }
}
