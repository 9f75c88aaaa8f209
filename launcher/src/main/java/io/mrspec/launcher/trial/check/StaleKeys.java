package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.Routing;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Spread;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Partitioner;

/** The part of {@link StaleBytesLaw} that asks a partitioner or a comparator about a few keys. */
final class StaleKeys {
  private static final int KEYS = 12;
  private static final int LONGEST_RUN = 5;

  private StaleKeys() {}

  static Optional<Breach> inPartitioner(Trial trial) throws IOException, InterruptedException {
    int reducers = trial.sample().routing().reducers();
    if (reducers < 2
        || trial.job().usesRanges()
        || !(trial.hasCustom(Role.PARTITIONER) || trial.hasCustomKey())) {
      return Optional.empty();
    }
    Collection<List<SampledRecord>> byKey = SampledRecord.byKey(trial.sample().mapped());
    boolean partsAKey =
        byKey.stream()
            .anyMatch(
                records -> SampledRecord.divide(records, SampledRecord::partition).size() > 1);
    try (Sandbox sandbox = trial.tasks().open()) {
      Partitioner<Object, Object> partitioner = Routing.partitioner(sandbox);
      for (List<SampledRecord> ofKey : Spread.evenly(List.copyOf(byKey), KEYS)) {
        // The same objects each time, so that a hash of their addresses stays the same.
        Writable key = ofKey.get(0).key().copy(sandbox);
        Writable value = ofKey.get(0).value().copy(sandbox);
        Function<Tail, String> ask =
            tail ->
                answer(
                    () -> partitioner.getPartition(tail.putOn(key), tail.putOn(value), reducers));
        Optional<String> evidence = dependsOnTail(ask);
        if (evidence.isPresent()) {
          return Optional.of(
              StaleBytesLaw.breach(
                  partsAKey,
                  trial.culprit(Role.PARTITIONER),
                  List.of("the partition of " + Evidence.of(ofKey.get(0)) + evidence.get())));
        }
      }
    }
    return Optional.empty();
  }

  @SuppressWarnings("unchecked") // the plan has checked the comparator's types
  static Optional<Breach> inComparator(Trial trial, Role role)
      throws IOException, InterruptedException {
    if (!trial.hasCustomOrder(role)) {
      return Optional.empty();
    }
    List<SampledRecord> keys = Spread.evenly(Keys.firstOfEach(trial.sample().mapped()), KEYS);
    Optional<String> evidence = Optional.empty();
    boolean isReal = false;
    try (Sandbox sandbox = trial.tasks().open()) {
      JobConf conf = sandbox.conf();
      Supplier<KeyOrder> fresh =
          () -> role == Role.SORT ? KeyOrder.sortOf(conf) : KeyOrder.groupingOf(conf);
      boolean isOnBytes = fresh.get().hasSortBytes();
      var objects =
          (RawComparator<Object>)
              (role == Role.SORT
                  ? conf.getOutputKeyComparator()
                  : conf.getOutputValueGroupingComparator());
      for (int index = 0; !isOnBytes && index < keys.size() * keys.size(); index++) {
        SampledRecord one = keys.get(index / keys.size());
        SampledRecord other = keys.get(index % keys.size());
        Writable left = one.key().copy(sandbox);
        Writable right = Tail.NONE.putOn(other.key().copy(sandbox));
        Function<Tail, String> ask =
            tail -> answer(() -> Integer.signum(objects.compare(tail.putOn(left), right)));
        String keysShown =
            "the order of " + Evidence.of(one.key()) + " and " + Evidence.of(other.key());
        evidence = evidence.or(() -> dependsOnTail(ask).map(text -> keysShown + text));
        isReal = isReal || (evidence.isPresent() && isMisledBy(one, other, fresh.get()));
      }
    }
    return evidence.isPresent()
        ? Optional.of(StaleBytesLaw.breach(isReal, trial.culprit(role), List.of(evidence.get())))
        : Optional.empty();
  }

  /** Whether a key's comparison with itself changes once the comparator has read another key. */
  private static boolean isMisledBy(SampledRecord earlier, SampledRecord key, KeyOrder order) {
    String before = answer(() -> Keys.compare(order, key, key));
    String unused = answer(() -> Keys.compare(order, earlier, key));
    return !answer(() -> Keys.compare(order, key, key)).equals(before);
  }

  /** Answers that change for another reason, as a counter's do, are another law's business. */
  private static Optional<String> dependsOnTail(Function<Tail, String> ask) {
    String exact = ask.apply(Tail.NONE);
    for (Tail tail : List.of(Tail.SEVEN, Tail.FOUR)) {
      String other = ask.apply(tail);
      boolean holds = !other.equals(exact);
      // Runs of ever more calls fall in step with no rotation, and with no toss of a coin.
      for (int run = 1; holds && run <= LONGEST_RUN; run++) {
        holds =
            Stream.generate(() -> ask.apply(Tail.NONE)).limit(run).allMatch(exact::equals)
                && Stream.generate(() -> ask.apply(tail)).limit(run).allMatch(other::equals);
      }
      if (holds) {
        return Optional.of(" is " + exact + ", but " + other + " with one more byte in the array");
      }
    }
    return Optional.empty();
  }

  private static String answer(IntSupplier question) {
    try {
      return String.valueOf(question.getAsInt());
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      return "an exception";
    }
  }
}
