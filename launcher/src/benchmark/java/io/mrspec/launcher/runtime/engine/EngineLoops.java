package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The engine's inner loops, in nanoseconds for each record. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(EngineLoops.RECORDS)
@Fork(
    value = 1,
    jvmArgs = {"-XX:+UseSerialGC", "-XX:-UseFPUForSpilling"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class EngineLoops {
  static final int RECORDS = 1 << 21;
  private static final int KEY_BYTES = 10;
  private static final int RUNS = 16;

  @Param({"1000", "1000000"})
  public int distinctKeys;

  private final JobConf conf = new JobConf(false);
  private final Text key = new Text();
  private byte[] keys;
  private SumTable table;
  private SortBuffer buffer;
  private Bytes sortedRecords;
  private int[] sortedStarts;

  @Setup
  public void makeKeys() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    Bytes all = new Bytes();
    random
        .ints(RECORDS, 0, distinctKeys)
        .forEach(
            number -> new SplittableRandom(number).ints(KEY_BYTES, 'a', 'z').forEach(all::append));
    keys = all.array();
    conf.setMapOutputKeyClass(Text.class);
    conf.setMapOutputValueClass(NullWritable.class);
    table = new SumTable(256 << 20, LongWritable.class, (key, sum) -> {});
    buffer = new SortBuffer(conf, new Partitions(null, 1), 256 << 20, new SortMemory());
    sortedRecords = new Bytes();
    sortedStarts = new int[RECORDS];
    RecordCursor sorted = sort();
    for (int index = 0; sorted.next(); index++) {
      // Dealt out in turn, each run gets every sixteenth record.
      sortedStarts[index % RUNS * (RECORDS / RUNS) + index / RUNS] = sortedRecords.length();
      sortedRecords.append(sorted.bytes, sorted.start, sorted.end);
    }
  }

  @Benchmark
  public boolean addSums() throws IOException, InterruptedException {
    for (int at = 0; at < RECORDS * KEY_BYTES; at += KEY_BYTES) {
      table.add(keys, at, at + KEY_BYTES, 1, 0);
    }
    return table.gaveUp();
  }

  @Benchmark
  public Object bufferAndSort() throws IOException {
    return sort();
  }

  @Benchmark
  public long merge() throws IOException {
    List<RecordCursor> runs = new ArrayList<>();
    for (int from = 0; from < RECORDS; from += RECORDS / RUNS) {
      runs.add(new ArenaCursor(sortedRecords.array(), sortedStarts, from, from + RECORDS / RUNS));
    }
    long bytes = 0;
    for (RecordCursor merged = new MergeCursor(runs, KeyOrder.sortOf(conf)); merged.next(); ) {
      bytes += merged.end - merged.start;
    }
    return bytes;
  }

  private RecordCursor sort() throws IOException {
    for (int at = 0; at < RECORDS * KEY_BYTES; at += KEY_BYTES) {
      key.set(keys, at, KEY_BYTES);
      buffer.add(key, NullWritable.get());
    }
    return buffer.drain().get(0);
  }
}
