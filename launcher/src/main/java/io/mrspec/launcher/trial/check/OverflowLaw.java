package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A subtraction that overflows turns two keys round, and may still look like an order on the whole
 * sample. So keys are made up between the least and the greatest of each number, until three of
 * them form a circle.
 */
final class OverflowLaw implements Law {
  /** One step fits an int, and two do not. */
  private static final long STEP = 1_500_000_000;

  private static final int MAX_NUMBERS = 16;

  /** What the sample has at one place among the keys' numbers. */
  private record Span(Item lowest, long least, long most, boolean isLongField) {
    Span with(Span other) {
      return new Span(
          other.least < least ? other.lowest : lowest,
          Math.min(least, other.least),
          Math.max(most, other.most),
          isLongField);
    }

    boolean overflowsAnInt() {
      return Long.compareUnsigned(most - least, Integer.MAX_VALUE) > 0;
    }

    long[] steps() {
      long half = (most - least) >>> 1;
      return overflowsAnInt()
          ? new long[] {
            least,
            least + Math.min(STEP, half),
            half < STEP ? most : least + 2 * STEP,
            least + half,
            most
          }
          : new long[] {least, least + STEP, least + 2 * STEP};
    }
  }

  @Override
  public String name() {
    return "overflow";
  }

  @Override
  public String rule() {
    return "A comparator's sign holds for numbers that lie any distance apart.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    if (!trial.hasCustomOrder(Role.SORT)) {
      return Optional.empty();
    }
    Optional<Breach> doubt = Optional.empty();
    try (Sandbox sandbox = trial.tasks().open()) {
      KeyOrder sort = KeyOrder.sortOf(sandbox.conf());
      OrderProbe probe = new OrderProbe(sort, trial.culprit(Role.SORT), false);
      List<Span> spans = sort.hasSortBytes() ? List.of() : spans(trial.sample(), sandbox);
      for (int place = 0; place < spans.size(); place++) {
        Span span = spans.get(place);
        // Records outside the sample, and totals of more of them, may be any long.
        if (span.overflowsAnInt() || (span.isLongField() && !trial.sample().isWhole())) {
          Optional<Breach> found =
              circle(probe, span, place, sandbox).map(circle -> breach(circle, span));
          if (found.filter(Breach::isError).isPresent()) {
            return found;
          }
          doubt = doubt.isPresent() ? doubt : found;
        }
      }
    }
    return doubt;
  }

  private static List<Span> spans(JobSample sample, Sandbox sandbox) throws IOException {
    List<Span> spans = new ArrayList<>();
    for (SampledRecord record : Keys.firstOfEach(sample.mappedWithEveryKey())) {
      List<Span> own = new ArrayList<>();
      KeyNumbers.whole(
              (number, isLongField) -> {
                own.add(new Span(record.key(), number, number, isLongField));
                return number;
              })
          .visit(record.key().copy(sandbox));
      for (int place = 0; place < Math.min(own.size(), MAX_NUMBERS); place++) {
        if (place == spans.size()) {
          spans.add(own.get(place));
        }
        spans.set(place, spans.get(place).with(own.get(place)));
      }
    }
    return spans;
  }

  private static Optional<Breach> circle(OrderProbe probe, Span span, int place, Sandbox sandbox) {
    List<KeyNumbers> changes = new ArrayList<>();
    for (long step : span.steps()) {
      AtomicInteger passed = new AtomicInteger();
      changes.add(
          KeyNumbers.whole(
              (number, isLongField) -> passed.getAndIncrement() == place ? step : number));
    }
    return probe.contradictionAmong(span.lowest(), changes, sandbox);
  }

  private static Breach breach(Breach circle, Span span) {
    return new Breach(
            span.overflowsAnInt(),
            circle.culprit(),
            "overflows on numbers that lie far apart",
            circle.evidence(),
            "Use Long.compare(a, b) or Integer.compare(a, b), not (int) (a - b) or a - b.")
        .after(
            "a number in the sample's keys goes from "
                + span.least()
                + " to "
                + span.most()
                + (span.overflowsAnInt()
                    ? "; with values between those,"
                    : "; with larger values,"));
  }
}
