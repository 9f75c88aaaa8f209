package io.mrspec.launcher.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records and key objects that are large beside a task's memory. */
class LargeRecordsTest {
  private static final int BUDGET = 1 << 20;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @TempDir File folder;
  private long allocatedBySort;
  private long allocatedByMerge;

  /** Four bytes when it is written. */
  static final class HeavyKey extends IntWritable {
    final byte[] scratch = new byte[BUDGET / 16];
  }

  @Test
  void recordsOfAnySizeComeBackWholeAndInStableOrder() throws Exception {
    for (int seed = 0; seed < 8; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Map.Entry<Text, Text>> records = new ArrayList<>();
      for (int index = 0; index < 150; index++) {
        String key = "k".repeat(random.nextInt(2) << random.nextInt(20)) + random.nextInt(3);
        String value = "v".repeat(random.nextInt(1 << random.nextInt(20))) + index;
        records.add(Map.entry(new Text(key), new Text(value)));
      }
      records.set(70, Map.entry(new Text("k1"), new Text("giant".repeat(seed << 18))));

      List<String> merged = shuffle(records);

      records.sort(Map.Entry.comparingByKey());
      assertThat(merged).isEqualTo(records.stream().map(LargeRecordsTest::digest).toList());
    }
  }

  @Test
  void aMergeHoldsOneLargeValueAtATime() throws Exception {
    Text value = new Text("v".repeat(BUDGET));

    List<String> merged =
        shuffle(IntStream.range(0, 30).mapToObj(n -> Map.entry(new Text("k" + n), value)).toList());

    assertThat(merged).hasSize(30);
    assertThat(allocatedByMerge).isLessThan(8L * BUDGET);
  }

  @Test
  void heavyKeysAreComparedAsBytesOnceTheyOutgrowTheirMemory() throws Exception {
    List<Map.Entry<HeavyKey, Text>> records = new ArrayList<>();
    Text value = new Text("v".repeat(BUDGET / 16));
    for (int number : new SplittableRandom(1).ints(400).toArray()) {
      HeavyKey key = new HeavyKey();
      key.set(number);
      records.add(Map.entry(key, value));
    }

    List<String> merged = shuffle(records);

    records.sort(Comparator.comparingInt(record -> record.getKey().get()));
    assertThat(merged).isEqualTo(records.stream().map(LargeRecordsTest::digest).toList());
    // An object for each key would be 25 budgets, and one for each of the 50 spills three more.
    assertThat(allocatedBySort).isLessThan(8L * BUDGET);
    assertThat(allocatedByMerge).isLessThan(4L * BUDGET);
  }

  private static String digest(Map.Entry<?, ?> record) {
    return record.getKey().hashCode() + " " + record.getValue().hashCode();
  }

  private List<String> shuffle(List<? extends Map.Entry<? extends Writable, Text>> records)
      throws IOException, InterruptedException {
    JobConf conf = new JobConf(false);
    conf.setMapOutputKeyClass(records.get(0).getKey().getClass());
    conf.setMapOutputValueClass(Text.class);
    conf.setLong(Tuning.BUDGET_BYTES, BUDGET);
    List<String> merged = new ArrayList<>();
    try (SegmentWriter writer = new SegmentWriter(partition -> new File(folder, "spills"), false);
        SegmentMerge merge =
            new SegmentMerge(KeyOrder.sortOf(conf), BUDGET, new File(folder, "merge"))) {
      MapOutput output = new MapOutput(conf, null, null, writer, new SortMemory());
      long start = THREADS.getCurrentThreadAllocatedBytes();
      for (var record : records) {
        output.write(record.getKey(), record.getValue());
      }
      output.finish(Reporter.NULL);
      allocatedBySort = THREADS.getCurrentThreadAllocatedBytes() - start;
      Groups groups =
          new Groups(merge.merge(writer.segments(), done -> {}), KeyOrder.groupingOf(conf), conf);
      while (groups.nextRecord()) {
        merged.add(digest(Map.entry(groups.key(), groups.value())));
      }
      allocatedByMerge = THREADS.getCurrentThreadAllocatedBytes() - start - allocatedBySort;
    }
    return merged;
  }
}
