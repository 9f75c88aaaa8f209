package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.prepare.PreparedJob;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapred.JobConf;

/**
 * The keys from which a run's ranges are cut: those of the checks' sample, and as many from further
 * windows as the ranges need beyond it. A job that reads another's result has only the latter,
 * since the checks never saw its real input.
 */
public final class KeySamples {
  private static final int WINDOWS_PER_RANGE = 12;
  private static final int MAX_WINDOWS = 2048;
  private static final int BYTES_PER_WINDOW = 2 << 10;
  private static final int KEYS_PER_RANGE = 1 << 10;
  private static final int MAX_KEYS = 1 << 17;

  /** A split point travels in the job's configuration. */
  private static final int MAX_KEY_BYTES = 1 << 10;

  private static final Duration TIME_FOR_WINDOWS = Duration.ofSeconds(3);
  private static final Duration TIME_TO_READ_THROUGH = Duration.ofSeconds(20);

  /** The keys that the checks saw of one source, and for how many windows they may stand. */
  private record Seen(List<byte[]> keys, int windows) {
    /** The part of a wanted sample that they make up. */
    double shareOf(int wantedWindows, int wantedKeys) {
      double ofKeys = windows == Integer.MAX_VALUE ? 1 : (double) keys.size() / wantedKeys;
      return Math.min(1, Math.min((double) windows / wantedWindows, ofKeys));
    }
  }

  private final Map<String, List<Seen>> seenOfJob = new ConcurrentHashMap<>();

  public void learnFrom(JobSample sample) {
    PlannedJob job = sample.job();
    if (job.usesRanges() && job.waitsFor().isEmpty()) {
      var bySource = SampledRecord.divide(sample.mapped(), SampledRecord::source);
      List<Seen> seen = new ArrayList<>();
      for (int source = 0; source < job.sources().size(); source++) {
        List<byte[]> keys = keysOf(bySource.getOrDefault(source, List.of()));
        seen.add(new Seen(keys, sample.mapping().fairWindows(source)));
      }
      seenOfJob.put(job.name(), seen);
    }
  }

  /** Enough keys to make so many ranges even. A source has its share of them by its size. */
  List<byte[]> of(PreparedJob job, int ranges, Supervisor supervisor)
      throws IOException, InterruptedException {
    // Only a job's first round reads what the checks read.
    List<Seen> ofSources = seenOfJob.remove(job.planned().name());
    List<byte[]> keys = new ArrayList<>();
    for (int source = 0; source < job.inputs().size(); source++) {
      double share = ranges * (job.inputs().get(source).bytes() + 1.0) / (job.inputBytes() + 1);
      int windows = Math.min(MAX_WINDOWS, times(share, WINDOWS_PER_RANGE));
      int wanted = Math.min(MAX_KEYS / job.inputs().size(), times(share, KEYS_PER_RANGE));
      Seen seen = ofSources == null ? new Seen(List.of(), 0) : ofSources.get(source);
      double known = seen.shareOf(windows, wanted);
      keys.addAll(Spread.evenly(seen.keys(), times(known, wanted)));
      if (known < 1) {
        keys.addAll(
            read(job, source, times(1 - known, windows), times(1 - known, wanted), supervisor));
      }
    }
    return keys;
  }

  private static int times(double share, int count) {
    return (int) Math.ceil(share * count);
  }

  private static List<byte[]> read(
      PreparedJob job, int source, int windows, int wanted, Supervisor supervisor)
      throws IOException, InterruptedException {
    Windows choice = new Windows(job, source, windows, BYTES_PER_WINDOW);
    Reservoir sample = new Reservoir(wanted);
    Sampler.Outcome outcome = take(job, choice::staggered, TIME_FOR_WINDOWS, supervisor, sample);
    PlannedSource planned = job.planned().sources().get(source);
    if (outcome.sawOnlyHeads() && planned.inputFormat().isPresent() && planned.readsFiles()) {
      Reservoir thorough = new Reservoir(wanted);
      outcome = take(job, choice::through, TIME_TO_READ_THROUGH, supervisor, thorough);
      sample = outcome.failure().isEmpty() ? thorough : sample;
    }
    return keysOf(sample.records());
  }

  private interface Choice {
    Selection in(JobConf conf) throws IOException, InterruptedException;
  }

  private static Sampler.Outcome take(
      PreparedJob job, Choice choice, Duration time, Supervisor supervisor, Reservoir into)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = supervisor.open(job)) {
      return new Sampler(supervisor, time)
          .map(
              choice.in(sandbox.conf()),
              sandbox,
              (key, value) -> into.offerKey(key, MAX_KEY_BYTES));
    }
  }

  private static List<byte[]> keysOf(List<SampledRecord> records) {
    return records.stream()
        .map(record -> record.key().array())
        .filter(key -> key.length <= MAX_KEY_BYTES)
        .toList();
  }
}
