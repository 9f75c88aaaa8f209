package io.mrspec.launcher.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class RepeatedKeysTest {
  /** One for all, as the tasks of a thread have. */
  private static final SortMemory MEMORY = new SortMemory();

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 40));
  }

  /** A key's records may go to several partitions. */
  private static final class ByValue extends Partitioner<Text, Text> {
    @Override
    public int getPartition(Text key, Text value, int count) {
      return (value.getLength() * 128 + key.getLength()) % count;
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aCombinerGetsEveryRecordOnceAndInOrder(int seed, @TempDir File folder) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    int partitions = List.of(1, 3, 300).get(seed % 3);
    JobConf conf = new JobConf(false);
    conf.setMapOutputKeyClass(Text.class);
    conf.setMapOutputValueClass(Text.class);
    conf.setNumReduceTasks(partitions);
    conf.setLong(Tuning.BUDGET_BYTES, 1L << random.nextInt(partitions > 3 ? 19 : 12, 24));
    if (seed % 4 == 0) {
      conf.set(MRJobConfig.KEY_COMPARATOR, MapOutputTest.Unproven.class.getName());
    }
    Combine passOn =
        (sorted, out) -> {
          Groups groups = new Groups(sorted, KeyOrder.combinerGroupingOf(conf), conf);
          while (groups.nextGroup()) {
            Text key = new Text((Text) groups.key());
            while (groups.hasNext()) {
              out.write(key, groups.next());
            }
          }
        };
    Map<String, Integer> missing = new HashMap<>();
    try (SegmentWriter writer = new SegmentWriter(new File(folder, "spills"))) {
      ByValue partitioner = new ByValue();
      MapOutput output =
          new MapOutput(conf, partitions == 1 ? null : partitioner, passOn, writer, MEMORY);
      int keys = 1 << random.nextInt(14);
      int values = 1 << random.nextInt(6);
      for (int count = random.nextInt(8000); count > 0; count--) {
        Text key = text(random.nextInt(keys));
        Text value = text(random.nextInt(500) == 0 ? -1 : random.nextInt(values));
        output.write(key, value);
        int partition = partitioner.getPartition(key, value, partitions);
        missing.merge(partition + " " + key + " " + value, 1, Integer::sum);
      }
      output.finish(Reporter.NULL);
      for (Segment segment : writer.segments()) {
        read(segment, conf).forEach(record -> missing.merge(record, -1, Integer::sum));
      }
    }
    assertThat(missing.values()).containsOnly(0);
  }

  /** Around each length at which a key or a value is kept in another way. */
  private static Text text(int number) {
    int padding = number < 0 ? 70_000 : number == 5 ? 5000 : number % 11 == 3 ? 126 : number % 17;
    return new Text(number == 0 ? "" : Integer.toString(number / 17, 36) + "\0".repeat(padding));
  }

  private static List<String> read(Segment segment, JobConf conf) throws IOException {
    KeyOrder order = KeyOrder.sortOf(conf);
    List<String> records = new ArrayList<>();
    List<Text> keys = new ArrayList<>();
    try (SegmentMerge merge = new SegmentMerge(order, 1 << 20, segment.file())) {
      Groups groups = new Groups(merge.merge(List.of(segment), fraction -> {}), order, conf);
      while (groups.nextRecord()) {
        keys.add(new Text((Text) groups.key()));
        records.add(segment.partition() + " " + groups.key() + " " + groups.value());
      }
    }
    assertThat(keys).isSorted();
    return records;
  }
}
