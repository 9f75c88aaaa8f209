package io.mrspec.core.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class StandardTextTest {
  @Test
  void floatsHaveTheFewestDigitsThatReadBack() {
    Random random = new Random(1);
    for (int count = 0; count < 4000; count++) {
      assertShortest(random.nextDouble() * Math.pow(10, random.nextInt(-14, 20)));
      assertShortest(random.nextInt() / Math.pow(10, random.nextInt(20)));
    }
    for (int exponent = -60; exponent < 70; exponent++) {
      for (double edge : new double[] {Math.scalb(1.0, exponent), Math.pow(10, exponent % 23)}) {
        assertShortest(Math.nextDown(edge));
        assertShortest(-edge);
        assertShortest(Math.nextUp(edge));
      }
    }
    assertShortest(Double.MAX_VALUE);
    assertShortest(Double.MIN_VALUE);
    assertThat(printed(Double.parseDouble("2e23"))).isEqualTo("2" + "0".repeat(23));
    assertThat(printed(-0.0)).isEqualTo("0");
  }

  private static void assertShortest(double value) {
    BigDecimal shortest = null;
    for (int digits = 1; shortest == null || Double.parseDouble("" + shortest) != value; digits++) {
      shortest = new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }
    assertThat(printed(value)).isEqualTo(shortest.stripTrailingZeros().toPlainString());
  }

  private static String printed(double value) {
    Bytes out = new Bytes(0).append('x');
    StandardText.printFloat(value, out);
    return out.toString().substring(1);
  }
}
