package io.mrspec.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.internal.bytes.EightBytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.junit.jupiter.api.Test;

class BytesTest {
  @Property(seed = "1", tries = 5000)
  void writesNumbersAsLongDoes(@ForAll long bits, @ForAll byte shift) {
    long number = bits >> shift;
    assertThat(new Bytes(0).append("=").appendDecimal(number).toString()).isEqualTo("=" + number);
  }

  @Test
  void writesNumbersAroundEachPowerOfTen() {
    for (long power = 1; power > 0 && power < Long.MAX_VALUE / 2; power *= 10) {
      for (long number : new long[] {power - 1, power, power + 1, -power, 1 - power}) {
        assertThat(new Bytes().appendDecimal(number).toString()).isEqualTo(Long.toString(number));
      }
    }
  }

  @Property(seed = "2")
  void writesLengthsAsHadoopDoes(@ForAll int bits, @ForAll byte shift) throws IOException {
    int length = (bits >>> shift) & Integer.MAX_VALUE;
    DataOutputBuffer hadoop = new DataOutputBuffer();
    WritableUtils.writeVInt(hadoop, length);
    assertThat(new Bytes().appendVInt(length).toArray())
        .isEqualTo(Arrays.copyOf(hadoop.getData(), hadoop.getLength()));
  }

  @Property(seed = "3", tries = 3000)
  void marksBytesAsALoopWould(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] bytes = new byte[Long.BYTES];
    random.nextBytes(bytes);
    int limit = random.nextInt(129);
    byte sought = bytes[random.nextInt(bytes.length)];
    long equal = 0;
    long below = 0;
    for (int at = 0; at < bytes.length; at++) {
      equal |= bytes[at] == sought ? 1L << (8 * at + 7) : 0;
      below |= (bytes[at] & 0xFF) < limit ? 1L << (8 * at + 7) : 0;
    }
    long word = EightBytes.word(bytes, 0);
    assertThat(EightBytes.marksEqual(word, EightBytes.repeat(sought))).isEqualTo(equal);
    assertThat(EightBytes.marksBelow(word, limit)).isEqualTo(below);
  }
}
