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
 * The keys from which a run's ranges are cut. They are those of the checks' sample where that is
 * large enough and of the job's real input. Otherwise the mappers are sampled for them.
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

  /** Keys that can make so many ranges even. */
  private record Known(List<byte[]> keys, int ranges) {}

  private final Map<String, Known> known = new ConcurrentHashMap<>();

  /** Keeps the keys of a sample that the checks have taken, if they will do. */
  public void learnFrom(JobSample sample) {
    PlannedJob job = sample.job();
    if (job.usesRanges() && job.waitsFor().isEmpty() && job.entry().repeat().isEmpty()) {
      List<byte[]> keys = keysOf(sample.mapped());
      int ranges =
          Math.min(
              sample.mapping().evenWindows() / WINDOWS_PER_RANGE, keys.size() / KEYS_PER_RANGE);
      known.put(job.name(), new Known(keys, sample.isWhole() ? Integer.MAX_VALUE : ranges));
    }
  }

  /** Enough keys to make so many ranges even. A source has its share of them by its size. */
  List<byte[]> of(PreparedJob job, int ranges, Supervisor supervisor)
      throws IOException, InterruptedException {
    Known checked = known.remove(job.planned().name());
    if (checked != null && checked.ranges() >= ranges) {
      return checked.keys();
    }
    List<byte[]> keys = new ArrayList<>();
    for (int source = 0; source < job.inputs().size(); source++) {
      double share = ranges * (job.inputs().get(source).bytes() + 1.0) / (job.inputBytes() + 1);
      int windows = (int) Math.min(MAX_WINDOWS, Math.ceil(share * WINDOWS_PER_RANGE));
      int wanted =
          Math.min(MAX_KEYS / job.inputs().size(), (int) Math.ceil(share * KEYS_PER_RANGE));
      Windows choice = new Windows(job, source, windows, BYTES_PER_WINDOW);
      Reservoir sample = new Reservoir(wanted);
      Sampler.Outcome outcome = take(job, choice::staggered, TIME_FOR_WINDOWS, supervisor, sample);
      PlannedSource planned = job.planned().sources().get(source);
      if (outcome.sawOnlyHeads() && planned.inputFormat().isPresent() && planned.readsFiles()) {
        Reservoir thorough = new Reservoir(wanted);
        outcome = take(job, choice::through, TIME_TO_READ_THROUGH, supervisor, thorough);
        sample = outcome.failure().isEmpty() ? thorough : sample;
      }
      keys.addAll(keysOf(sample.records()));
    }
    return keys;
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
