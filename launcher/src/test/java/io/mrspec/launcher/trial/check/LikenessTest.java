package io.mrspec.launcher.trial.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LikenessTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0.1       | a 0.30000000000000004 | a 0.3            | true
      1000000.5 | a 1.1641532182693E-10 | a 0.0            | true
      0.125     | a 7.12                | a 7.13           | true
      0.125     | a 7,12                | a 7,13           | true
      0.5       | a 7                   | a 8              | true
      0.1       | a 100.00001           | a 99.99905       | true
      1         | a 7                   | a 8              | false
      1         | a 1000000007          | a 1000000008     | false
      0.5       | a 7.12                | a 7.15           | false
      47.6      | a 47.60012333333333   | a 47.6001255     | false
      0.5       | a 7.5                 | b 7.5            | false
      0.5       | a 7.5                 | a 7.5 7.5        | false
      """)
  void tellsRoundingFromADifference(
      String mappedValue, String line, String other, boolean isAlike) {
    Item value = new Item(ByteBuffer.allocate(0), "a.B", mappedValue, "");
    Likeness likeness = new Likeness(List.of(new SampledRecord(value, value, 0, 0, 0)));
    assertThat(likeness.holds(List.of(line, "z"), List.of("z", other))).isEqualTo(isAlike);
  }
}
