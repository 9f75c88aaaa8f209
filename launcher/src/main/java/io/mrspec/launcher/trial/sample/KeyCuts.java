package io.mrspec.launcher.trial.sample;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.record.SplitPoints;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.JobConf;

/**
 * Cuts a sample of keys into ranges of about equal work. Any cuts keep groups whole; good ones make
 * the job quick.
 *
 * @param keepsOrder the reducers' files in turn are in the job's sort order
 */
record KeyCuts(SplitPoints points, boolean keepsOrder) {
  /** At most {@code ranges - 1} points, for the range partitioner of a sandbox's job. */
  static KeyCuts of(List<byte[]> keys, int ranges, Sandbox sandbox) {
    JobConf conf = sandbox.conf();
    KeyOrder sort = KeyOrder.sortOf(conf);
    List<byte[]> sorted = sort.sorted(keys);
    // After a combiner, a common key is no more work than a rare one.
    boolean combines = PartKeys.className(conf, Role.COMBINER).isPresent();
    List<byte[]> work = combines ? withoutRepeats(sorted, sort::compare) : sorted;
    RangePartitioner<?, ?> partitioner = RangePartitioner.class.cast(Routing.partitioner(sandbox));
    SortBytesComparator part = partitioner.partOrder().orElse(null);
    if (part == null || part.getClass() == conf.getOutputValueGroupingComparator().getClass()) {
      KeyOrder grouping = KeyOrder.groupingOf(conf);
      if (PartKeys.className(conf, Role.GROUPING).isEmpty() || !scatters(work, grouping)) {
        List<byte[]> starts = starts(work, ranges, grouping::compare);
        return new KeyCuts(new SplitPoints(starts, SplitPoints.Basis.SORT), true);
      }
    }
    return part == null ? new KeyCuts(SplitPoints.NONE, true) : byPart(work, ranges, part);
  }

  /** The sort may bring the keys of a part together, but nothing says that it must. */
  private static KeyCuts byPart(List<byte[]> work, int ranges, SortBytesComparator part) {
    Comparator<byte[]> rising = (a, b) -> part.compare(a, 0, a.length, b, 0, b.length);
    boolean rises = isInOrder(work, rising);
    boolean falls = !rises && isInOrder(work, rising.reversed());
    List<byte[]> inOrder = falls ? work : work.stream().sorted(rising).toList();
    return new KeyCuts(
        new SplitPoints(
            starts(inOrder, ranges, rising),
            falls ? SplitPoints.Basis.PART_DESCENDING : SplitPoints.Basis.PART),
        rises || falls);
  }

  private static List<byte[]> starts(List<byte[]> work, int ranges, Comparator<byte[]> together) {
    List<byte[]> starts = new ArrayList<>();
    for (int range = 1, last = 0; range < ranges; range++) {
      int at = Math.max(last + 1, (int) ((long) work.size() * range / ranges));
      // A point in the group of the last one would leave a range empty: move on to the next group.
      while (at < work.size() && together.compare(work.get(at), work.get(last)) == 0) {
        at++;
      }
      if (at >= work.size()) {
        break;
      }
      starts.add(work.get(at));
      last = at;
    }
    return starts;
  }

  /** Whether a group comes in pieces. Which of them meet could then depend on the ranges. */
  private static boolean scatters(List<byte[]> sorted, KeyOrder grouping) {
    List<byte[]> pieces = withoutRepeats(sorted, grouping::compare);
    return withoutRepeats(grouping.sorted(pieces), grouping::compare).size() < pieces.size();
  }

  private static boolean isInOrder(List<byte[]> keys, Comparator<byte[]> order) {
    return IntStream.range(1, keys.size())
        .allMatch(index -> order.compare(keys.get(index - 1), keys.get(index)) <= 0);
  }

  private static List<byte[]> withoutRepeats(List<byte[]> sorted, Comparator<byte[]> order) {
    List<byte[]> distinct = new ArrayList<>();
    for (byte[] key : sorted) {
      if (distinct.isEmpty() || order.compare(distinct.get(distinct.size() - 1), key) != 0) {
        distinct.add(key);
      }
    }
    return distinct;
  }
}
