package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.submit.PreparedJob;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;

/** Takes keys from all across a job's map output, each with about the same chance. */
final class KeySample {
  private static final int WINDOWS_PER_RANGE = 12;
  private static final int MAX_WINDOWS = 2048;
  private static final int BYTES_PER_WINDOW = 2 << 10;
  private static final int KEYS_PER_RANGE = 1 << 10;
  private static final int MAX_KEYS = 1 << 17;

  /** A split point travels in the job's configuration. */
  private static final int MAX_KEY_BYTES = 1 << 10;

  private static final Duration TIME_FOR_WINDOWS = Duration.ofSeconds(3);
  private static final Duration TIME_TO_READ_THROUGH = Duration.ofSeconds(20);

  private final List<byte[]> keys = new ArrayList<>();
  private final DataOutputBuffer serialized = new DataOutputBuffer();
  private final SplittableRandom random = new SplittableRandom(1);
  private final int wanted;
  private long seen;

  private KeySample(int wanted) {
    this.wanted = wanted;
  }

  /** Enough keys to make so many ranges even. A source has its share of them by its size. */
  static List<byte[]> of(PreparedJob job, int ranges, Supervisor supervisor)
      throws IOException, InterruptedException {
    List<byte[]> keys = new ArrayList<>();
    for (int source = 0; source < job.inputs().size(); source++) {
      double share = ranges * (job.inputs().get(source).bytes() + 1.0) / (job.inputBytes() + 1);
      int windows = (int) Math.min(MAX_WINDOWS, Math.ceil(share * WINDOWS_PER_RANGE));
      int wanted = (int) Math.min(MAX_KEYS, Math.ceil(share * KEYS_PER_RANGE));
      Windows choice = new Windows(job, source, windows, BYTES_PER_WINDOW);
      KeySample sample = new KeySample(wanted);
      Sampler.Outcome outcome = sample.take(job, choice::staggered, TIME_FOR_WINDOWS, supervisor);
      PlannedSource planned = job.planned().sources().get(source);
      if (outcome.sawOnlyHeads() && planned.inputFormat().isPresent() && planned.readsFiles()) {
        KeySample thorough = new KeySample(wanted);
        outcome = thorough.take(job, choice::through, TIME_TO_READ_THROUGH, supervisor);
        sample = outcome.failure().isEmpty() ? thorough : sample;
      }
      keys.addAll(sample.keys);
    }
    return keys;
  }

  private interface Choice {
    Selection in(JobConf conf) throws IOException, InterruptedException;
  }

  private Sampler.Outcome take(PreparedJob job, Choice choice, Duration time, Supervisor supervisor)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = supervisor.open(job)) {
      return new Sampler(supervisor, time)
          .map(choice.in(sandbox.conf()), sandbox, (key, value) -> offer(key));
    }
  }

  private void offer(Object key) throws IOException {
    long place = seen++ < wanted ? keys.size() : random.nextLong(seen);
    if (place >= wanted || Item.sizeOf(key) > MAX_KEY_BYTES) {
      return;
    }
    byte[] bytes = Item.serialize((Writable) key, serialized);
    if (place == keys.size()) {
      keys.add(bytes);
    } else if (place < keys.size()) {
      keys.set((int) place, bytes);
    }
  }
}
