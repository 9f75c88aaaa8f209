package io.mrspec.core.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class DecimalsTest {
  @Test
  void givesAWholeValueAsALongWhateverItsForm() {
    assertThat(new Decimal().set(50, 1).longValueExact()).isEqualTo(5);
    assertThat(new Decimal().setWhole(Long.MAX_VALUE).longValueExact()).isEqualTo(Long.MAX_VALUE);
    assertThatThrownBy(new Decimal().set(15, 1)::longValueExact)
        .isInstanceOf(ArithmeticException.class);
  }

  @Property(tries = 5000, seed = "5")
  void orderedBytesSortAndReadBackAsTheNumbers(@ForAll long seed) {
    Random random = new Random(seed);
    BigDecimal one = any(random);
    BigDecimal other =
        random.nextBoolean()
            ? any(random)
            : one.add(BigDecimal.valueOf(random.nextInt(3) - 1, random.nextInt(20)));
    Bytes bytes = ordered(one);
    assertThat(Integer.signum(bytes.compare(ordered(other)))).isEqualTo(one.compareTo(other));

    int length = bytes.length();
    Decimal back = new Decimal();
    assertThat(OrderedDecimals.startsNumber(bytes.array()[0])).isTrue();
    assertThat(OrderedDecimals.read(bytes.append(0xFF).array(), 0, back)).isEqualTo(length);
    assertThat(back).hasToString(one.stripTrailingZeros().toPlainString());
  }

  @Test
  void readsTheLongestCompactNumbersOfEachLength() {
    for (int bits = 7; bits < Long.SIZE; bits += Byte.SIZE) {
      BigDecimal limit = new BigDecimal(BigInteger.ONE.shiftLeft(bits));
      for (int decimals = 0; decimals <= Decimal.MAX_SCALE; decimals++) {
        BigDecimal largest = limit.subtract(BigDecimal.ONE.movePointLeft(decimals));
        for (BigDecimal number : List.of(largest, largest.negate())) {
          Decimal back = new Decimal();
          OrderedDecimals.read(ordered(number).array(), 0, back);
          assertThat(back.toBigDecimal()).isEqualByComparingTo(number);
        }
      }
    }
  }

  @Property(tries = 5000, seed = "6")
  void multipliesAndComparesExactly(@ForAll long seed) {
    Random random = new Random(seed);
    BigDecimal one = any(random);
    BigDecimal other = random.nextBoolean() ? any(random) : one.setScale(one.scale() + 2);
    Decimal value = decimal(one);
    assertThat(value.sameAs(decimal(other))).isEqualTo(one.compareTo(other) == 0);
    value.multiplyBy(decimal(other));
    assertThat(value.toBigDecimal()).isEqualByComparingTo(one.multiply(other));
  }

  private static BigDecimal any(Random random) {
    BigInteger digits = new BigInteger(random.nextInt(random.nextBoolean() ? 20 : 126), random);
    return new BigDecimal(
        random.nextBoolean() ? digits : digits.negate(),
        random.nextInt(random.nextBoolean() ? 3 : 24));
  }

  /** Keeps trailing zeros where it can, as a reader of cells does. */
  private static Decimal decimal(BigDecimal number) {
    boolean fits = number.precision() <= Decimal.MAX_SCALE && number.scale() <= Decimal.MAX_SCALE;
    return fits
        ? new Decimal().set(number.unscaledValue().longValue(), number.scale())
        : new Decimal().set(number);
  }

  private static Bytes ordered(BigDecimal number) {
    Bytes bytes = new Bytes();
    OrderedDecimals.append(decimal(number), bytes);
    return bytes;
  }
}
