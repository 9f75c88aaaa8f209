package io.mrspec.core.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class DateCacheTest {
  private static final List<String> FORMS =
      List.of(
          "%s",
          "%sT%s",
          "%s %s:00",
          "%s %s:00.123+01:00",
          "%s x %s",
          "%s7 %s",
          "1 Jan %.4s %s",
          "1/1/%.4s %s:0");

  /** Whatever was read before, a date gets the value of its own day or none. */
  @Property(tries = 200, seed = "1")
  void neverGivesAnotherDaysValue(@ForAll long seed) {
    Random random = new Random(seed);
    DateCache cache = new DateCache(true);
    Map<String, Long> values = new HashMap<>();
    List<String> forms =
        random.ints(1 + random.nextInt(2), 0, FORMS.size()).mapToObj(FORMS::get).toList();
    int hits = 0;
    for (int batch = 0; batch < 30; batch++) {
      Bytes text = new Bytes();
      int[] from = new int[8];
      int[] to = new int[from.length];
      long[] expected = new long[from.length];
      for (int row = 0; row < from.length; row++) {
        String form = forms.get(random.nextInt(forms.size()));
        LocalDate day =
            LocalDate.of(random.nextInt(40) == 0 ? 1700 : 2000 + 5 * random.nextInt(2), 2, 27)
                .plusDays(random.nextInt(3));
        expected[row] =
            values.computeIfAbsent(form.formatted(day, "00:00"), unused -> values.size() + 1L);
        from[row] = text.to();
        to[row] =
            text.append(form.formatted(day, LocalTime.of(random.nextInt(24), random.nextInt(60))))
                .to();
      }
      byte[] bytes = text.reserve(TextInput.PADDING);

      long[] found = cache.getAll(bytes, from.clone(), to.clone(), from.length).clone();

      for (int row = 0; row < from.length; row++) {
        assertThat(found[row]).isIn(0L, expected[row]);
        hits += Long.signum(found[row]);
        cache.put(new Bytes().view(bytes, from[row], to[row]), expected[row]);
      }
    }
    assertThat(hits).isGreaterThan(180);
  }
}
