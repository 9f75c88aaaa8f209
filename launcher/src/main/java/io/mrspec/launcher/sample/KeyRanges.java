package io.mrspec.launcher.sample;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.engine.KeyOrder;
import io.mrspec.launcher.job.PreparedJob;
import io.mrspec.launcher.job.Scratch;
import io.mrspec.launcher.task.TaskFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;

/** Finds the keys that divide a job's map output into ranges of about equal work. */
public final class KeyRanges {
  private static final int WINDOWS_PER_RANGE = 12;
  private static final int MOST_TURNS = 4;
  private static final int MAX_WINDOWS = 2048;
  private static final int BYTES_PER_WINDOW = 2 << 10;
  private static final int KEYS_PER_RANGE = 1 << 10;
  private static final int MAX_KEYS = 1 << 17;

  /** A split point travels in the job's configuration. */
  private static final int MAX_KEY_BYTES = 1 << 10;

  private static final Duration TIME = Duration.ofSeconds(3);

  private final List<byte[]> keys = new ArrayList<>();
  private final DataOutputBuffer serialized = new DataOutputBuffer();
  private final SplittableRandom random = new SplittableRandom(1);
  private final int wanted;
  private long seen;

  private KeyRanges(int ranges) {
    wanted = (int) Math.min(MAX_KEYS, (long) ranges * KEYS_PER_RANGE);
  }

  /**
   * At most {@code ranges - 1} rising keys. Any such keys give a right answer; good ones a quick
   * one.
   *
   * @param atOnce how many of the ranges are reduced at a time. The sample grows with this, since
   *     ranges that take turns need not be even.
   */
  public static List<byte[]> splitPoints(PreparedJob job, int ranges, int atOnce, Scratch scratch)
      throws IOException, InterruptedException {
    int evenRanges = Math.max(atOnce, ranges / MOST_TURNS);
    KeyRanges sample = new KeyRanges(evenRanges);
    Sampler sampler =
        new Sampler(
            job,
            new Sampler.Size(
                (int) Math.min(MAX_WINDOWS, (long) evenRanges * WINDOWS_PER_RANGE),
                BYTES_PER_WINDOW,
                TIME));
    for (int source = 0; source < job.inputs().size(); source++) {
      try (Sandbox sandbox = new Sandbox(job, scratch)) {
        sampler.map(source, sandbox, (key, value) -> sample.offer(key));
      }
    }
    try (Sandbox sandbox = new Sandbox(job, scratch)) {
      return sample.divide(ranges, sandbox.conf(), job.planned().part(Role.COMBINER).isPresent());
    } catch (RuntimeException | LinkageError e) {
      throw TaskFailure.of(e, "sorting a sample of the keys", "");
    }
  }

  /** Keeps each key with the same chance, however many come. */
  private void offer(Object key) throws IOException {
    long place = seen++ < wanted ? keys.size() : random.nextLong(seen);
    if (place >= wanted) {
      return;
    }
    ((Writable) key).write(serialized.reset());
    if (serialized.getLength() <= MAX_KEY_BYTES) {
      byte[] bytes = Arrays.copyOf(serialized.getData(), serialized.getLength());
      if (place == keys.size()) {
        keys.add(bytes);
      } else if (place < keys.size()) {
        keys.set((int) place, bytes);
      }
    }
  }

  private List<byte[]> divide(int ranges, JobConf conf, boolean combines) {
    KeyOrder sort = KeyOrder.sortOf(conf);
    KeyOrder grouping = KeyOrder.groupingOf(conf);
    List<byte[]> sorted = sort.sorted(keys);
    // After a combiner, a common key is no more work than a rare one.
    List<byte[]> work = combines ? withoutRepeats(sorted, sort) : sorted;
    List<byte[]> points = new ArrayList<>();
    for (int range = 1; range < ranges && !work.isEmpty(); range++) {
      int at = (int) ((long) work.size() * range / ranges);
      byte[] floor = points.isEmpty() ? work.get(0) : points.get(points.size() - 1);
      // A point in the group of the last one would leave a range empty: move on to the next group.
      while (at < work.size()
          && (sort.compare(work.get(at), floor) <= 0
              || grouping.compare(work.get(at), floor) == 0)) {
        at++;
      }
      if (at == work.size()) {
        break;
      }
      points.add(work.get(at));
    }
    return points;
  }

  private static List<byte[]> withoutRepeats(List<byte[]> sorted, KeyOrder sort) {
    List<byte[]> distinct = new ArrayList<>();
    for (byte[] key : sorted) {
      if (distinct.isEmpty() || sort.compare(distinct.get(distinct.size() - 1), key) != 0) {
        distinct.add(key);
      }
    }
    return distinct;
  }
}
