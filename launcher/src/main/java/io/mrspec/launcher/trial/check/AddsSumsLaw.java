package io.mrspec.launcher.trial.check;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.AddsSums;
import io.mrspec.core.record.Sums;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Spread;
import io.mrspec.launcher.trial.sample.Written;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;

/** Runs a combiner that says it only adds, and holds what it writes against the sums. */
final class AddsSumsLaw implements Law {
  private static final int MAX_KEYS = 1 << 10;

  /** The two numbers that a value stands for. */
  private record Term(long first, long second) {}

  /**
   * Groups that tell a sum from a count, a maximum, a mean, a filter or a sum of distinct values.
   */
  private static final List<List<Term>> MADE_UP =
      List.of(
          List.of(new Term(7, 1), new Term(7, 1), new Term(1_000_003, 3)), List.of(new Term(1, 1)));

  @Override
  public String name() {
    return "adds-sums";
  }

  @Override
  public String rule() {
    return "The launcher adds up values in place of a combiner that implements AddsSums, so that must do nothing else.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    Class<?> values = trial.job().mapOutput().value().orElse(Object.class);
    boolean areNumbers = values == LongWritable.class || values == IntWritable.class;
    if (!trial.job().has(Role.COMBINER, AddsSums.class)
        || !(areNumbers || Sums.class.isAssignableFrom(values))
        || trial.breaks(TotalOrderLaw.class)) {
      return Optional.empty();
    }
    List<SampledRecord> sorted = trial.sample().sortedWithEveryKey();
    List<List<SampledRecord>> groups = new ArrayList<>();
    List<List<SampledRecord>> sums = new ArrayList<>();
    try (Sandbox sandbox = trial.tasks().open()) {
      // With one reducer, no partitioner stands in the way of the table.
      sandbox.conf().setNumReduceTasks(1);
      if (!Tuning.addsSums(sandbox.conf())) {
        return Optional.empty();
      }
      List<List<SampledRecord>> keys =
          Spread.evenly(
              RecordOrder.runs(sorted, KeyOrder.combinerGroupingOf(sandbox.conf())), MAX_KEYS);
      for (int round = areNumbers ? -1 : 0; round < MADE_UP.size(); round++) {
        List<SampledRecord> given = new ArrayList<>();
        List<SampledRecord> added = new ArrayList<>();
        for (List<SampledRecord> ofKey : keys) {
          List<Term> terms = round < 0 ? termsOf(ofKey) : MADE_UP.get(round);
          write(ofKey.get(0), terms, sandbox, given);
          write(ofKey.get(0), List.of(sumOf(terms)), sandbox, added);
        }
        groups.add(given);
        sums.add(added);
      }
    }
    Optional<Breach> breach = Optional.empty();
    for (int round = 0; breach.isEmpty() && round < groups.size(); round++) {
      breach = compare(trial, groups.get(round), sums.get(round));
    }
    return breach;
  }

  private static List<Term> termsOf(List<SampledRecord> records) {
    return records.stream()
        .map(record -> new Term(Long.parseLong(record.value().text()), 0))
        .toList();
  }

  private static Term sumOf(List<Term> terms) {
    return new Term(
        terms.stream().mapToLong(Term::first).sum(), terms.stream().mapToLong(Term::second).sum());
  }

  /** Makes values of the terms as the launcher's table does. */
  private static void write(
      SampledRecord ofKey, List<Term> terms, Sandbox sandbox, List<SampledRecord> out)
      throws IOException, InterruptedException {
    ObjectEmitter<Object, Object> emitter =
        new ObjectEmitter<>(
            (key, value) -> out.add(ofKey.withValue(Item.of(value))),
            sandbox.conf().getMapOutputValueClass());
    for (Term term : terms) {
      emitter.add(new byte[0], 0, 0, term.first(), term.second());
    }
  }

  private static Optional<Breach> compare(
      Trial trial, List<SampledRecord> given, List<SampledRecord> sums)
      throws IOException, InterruptedException {
    Written combined = trial.tasks().combine(given, true);
    // It may refuse a sum that is too large, or values that its mapper never writes.
    if (combined.failed()) {
      return Optional.empty();
    }
    Map<ByteBuffer, List<SampledRecord>> written =
        combined.records().stream().collect(Collectors.groupingBy(record -> record.key().bytes()));
    for (SampledRecord sum : sums) {
      List<SampledRecord> results = written.getOrDefault(sum.key().bytes(), List.of());
      if (results.size() != 1 || !results.get(0).value().hasBytesOf(sum.value())) {
        List<SampledRecord> terms =
            given.stream().filter(record -> record.key().hasBytesOf(sum.key())).toList();
        return Breach.error(
            trial.culprit(Role.COMBINER),
            "implements AddsSums, but does not just add",
            List.of(
                "of " + Evidence.of(terms) + " it makes " + Evidence.of(results),
                "the launcher would make " + Evidence.of(sum)),
            "Take AddsSums off the class, and it will be called like any other combiner.");
      }
    }
    return Optional.empty();
  }
}
