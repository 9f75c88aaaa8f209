package io.mrspec.launcher.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.job.StockStages;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    try (SegmentWriter writer = new SegmentWriter(partition -> new File(folder, "spills"), false)) {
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

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSecondThreadSpillsTheSameBytes(boolean combines, @TempDir File folder) throws Exception {
    Set<Thread> spilling = ConcurrentHashMap.newKeySet();
    List<byte[]> spills = new ArrayList<>();
    for (int mapsAtOnce : new int[] {1, 2}) {
      JobConf conf = lastTask(mapsAtOnce);
      File file = new File(folder, "spills" + mapsAtOnce);
      Combine first =
          (sorted, out) -> {
            spilling.add(Thread.currentThread());
            Groups groups = new Groups(sorted, KeyOrder.combinerGroupingOf(conf), conf);
            while (groups.nextGroup()) {
              out.write(groups.key(), groups.next());
            }
          };
      try (SegmentWriter writer = new SegmentWriter(partition -> file, false);
          MapOutput output =
              new MapOutput(
                  conf, new ByValue(), combines ? first : null, writer, new SortMemory())) {
        writeMany(output);
        output.finish(Reporter.NULL);
      }
      spills.add(Files.readAllBytes(file.toPath()));
    }
    assertThat(spills.get(1)).isNotEmpty().isEqualTo(spills.get(0));
    assertThat(spilling).hasSize(combines ? 2 : 0);
  }

  @Test
  void aCombinersFailureOnTheSecondThreadFailsTheTaskEvenIfCaught(@TempDir File folder)
      throws Exception {
    Thread mapper = Thread.currentThread();
    Combine failing =
        (sorted, out) -> {
          if (!mapper.equals(Thread.currentThread())) {
            throw new IOException("no room");
          }
        };
    try (SegmentWriter writer = new SegmentWriter(partition -> new File(folder, "spills"), false);
        MapOutput output =
            new MapOutput(lastTask(2), new ByValue(), failing, writer, new SortMemory())) {
      assertThatThrownBy(() -> writeMany(output)).hasMessage("no room");
      assertThatThrownBy(() -> output.finish(Reporter.NULL)).hasMessage("no room");
    }
  }

  @Test
  void soDoesAFailureToSpillOnTheMappersThread(@TempDir File folder) throws Exception {
    File missing = new File(folder, "later/spills");
    try (SegmentWriter writer = new SegmentWriter(partition -> missing, false);
        MapOutput output =
            new MapOutput(smallTask(), new ByValue(), null, writer, new SortMemory())) {
      assertThatThrownBy(() -> writeMany(output)).isInstanceOf(NoSuchFileException.class);
      Files.createDirectory(missing.toPath().getParent());

      assertThatThrownBy(() -> output.finish(Reporter.NULL))
          .isInstanceOf(NoSuchFileException.class);
    }
  }

  private static JobConf smallTask() {
    JobConf conf = lastTask(1);
    conf.setLong(Tuning.BUDGET_BYTES, 1 << 16);
    return conf;
  }

  private static JobConf lastTask(int mapsAtOnce) {
    JobConf conf = new JobConf(false);
    conf.setMapOutputKeyClass(Text.class);
    conf.setMapOutputValueClass(Text.class);
    conf.setNumReduceTasks(3);
    conf.setNumMapTasks(1);
    conf.setInt(MRJobConfig.TASK_PARTITION, 0);
    conf.setInt(LocalJobRunner.LOCAL_MAX_MAPS, mapsAtOnce);
    conf.setLong(Tuning.BUDGET_BYTES, 4 << 20);
    Tuning.settle(conf, new StockStages(Map.of()), true);
    return conf;
  }

  private static void writeMany(MapOutput output) throws IOException, InterruptedException {
    SplittableRandom random = new SplittableRandom(1);
    for (int count = 3 * MapOutput.SECOND_THREAD_FROM_RECORDS; count > 0; count--) {
      Text value = count % 50_000 == 0 ? new Text(new byte[300_000]) : text(random.nextInt(3));
      output.write(text(6 + random.nextInt(20_000)), value);
    }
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
