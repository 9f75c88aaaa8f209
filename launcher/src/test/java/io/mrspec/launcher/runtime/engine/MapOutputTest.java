package io.mrspec.launcher.runtime.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Sums;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds sorting, spilling and merging to a plain sort, for each way of applying a comparator. */
class MapOutputTest {
  @TempDir File folder;

  /** Deserializes its keys, and its code proves no order. */
  static final class ByObjects extends WritableComparator {
    long calls;

    ByObjects() {
      super(Text.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      calls++;
      return ((Text) b).compareTo((Text) a);
    }
  }

  /** Extends a comparator that the engine knows, and sorts the other way. */
  static final class ByRawBytes extends Text.Comparator {
    @Override
    public int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
      return super.compare(b, bFrom, bLength, a, aFrom, aLength);
    }
  }

  /** Keeps a count, so that its code proves no order. */
  static final class Unproven extends Text.Comparator {
    long calls;

    @Override
    public int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
      calls++;
      return super.compare(a, aFrom, aLength, b, bFrom, bLength);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Text.Comparator.class, ByObjects.class, ByRawBytes.class, Unproven.class})
  void sortsTextAsItsComparatorDoes(Class<?> comparator) throws Exception {
    for (int seed = 0; seed < 40; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int alphabet = List.of(1, 2, 26, 256).get(seed % 4);
      int longest = List.of(3, 9, 16, 40, 900).get(seed % 5);
      byte[] shared = new byte[random.nextInt(3) * random.nextInt(30)];
      // The greatest bytes, which the merge must tell from the end of a run.
      Arrays.fill(shared, (byte) (seed % 3 == 0 ? 0xFF : 0));
      List<Text> keys = new ArrayList<>();
      for (int count = random.nextInt(4000); count > 0; count--) {
        Text key = new Text(shared);
        random
            .ints(random.nextInt(longest), 0, alphabet)
            .forEach(value -> key.append(new byte[] {(byte) value}, 0, 1));
        keys.add(key);
      }
      assertSorted(keys, Text.class, comparator, random);
    }
  }

  @Test
  void sortsNumbersAsTheirComparatorsDo() throws Exception {
    SplittableRandom random = new SplittableRandom(1);
    List<Long> numbers =
        Stream.concat(
                Stream.of(Long.MIN_VALUE, Long.MAX_VALUE),
                random.longs(5000).mapToObj(bits -> bits >> random.nextInt(64)))
            .toList();
    assertSorted(
        numbers.stream().map(LongWritable::new).toList(),
        LongWritable.class,
        LongWritable.Comparator.class,
        random);
    assertSorted(
        numbers.stream().map(LongWritable::new).toList(),
        LongWritable.class,
        LongWritable.DecreasingComparator.class,
        random);
    assertSorted(
        numbers.stream().map(number -> new IntWritable(number.intValue())).toList(),
        IntWritable.class,
        IntWritable.Comparator.class,
        random);
  }

  @Test
  void aFailureOnTheSecondThreadReachesTheReader() {
    RecordCursor failing =
        new RecordCursor() {
          @Override
          boolean next() throws IOException {
            throw new IOException("the disk is gone");
          }
        };

    try (AheadCursor ahead = new AheadCursor(failing)) {
      assertThatThrownBy(ahead::next)
          .isInstanceOf(IOException.class)
          .hasMessageContaining("the disk is gone");
    }
  }

  @Property(seed = "1", tries = 60)
  void theSumTableNeverLosesOrWrapsASum(@ForAll long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    Map<String, BigInteger> expected = new HashMap<>();
    Map<String, BigInteger> drained = new HashMap<>();
    SumTable table =
        new SumTable(
            1 << random.nextInt(10, 22),
            TwoSums.class,
            (key, value) ->
                add(drained, key.toString(), ((TwoSums) value).first, ((TwoSums) value).second));
    int distinct = 1 << random.nextInt(15);
    NumberedKeys numbered = new NumberedKeys();
    for (int count = 0; count < 20_000; ) {
      SumBatch batch = new SumBatch(random.nextInt(1, 700));
      Bytes keys = new Bytes(0);
      int way = random.nextInt(3);
      for (int index = 0; index < batch.from.length; index++, count++) {
        int number = random.nextInt(distinct);
        int padding = number == 7 ? KeyTable.MAX_KEY_BYTES : number % 50;
        String key = number == 0 ? "" : Integer.toString(number / 50, 36) + "\0".repeat(padding);
        batch.first[index] = random.nextLong() >> random.nextInt(8);
        batch.second[index] = random.nextLong() >> random.nextInt(64);
        batch.from[index] = way == 0 ? numbered.numberOf(key) : keys.append('<').length();
        batch.to[index] = keys.append(key).length();
        add(expected, key, batch.first[index], batch.second[index]);
      }
      byte[] bytes = keys.toArray();
      if (way == 0) {
        table.addAll(numbered, batch, 0, batch.from.length);
        numbered = random.nextInt(5) == 0 ? new NumberedKeys() : numbered;
      } else if (way == 1) {
        table.addAll(bytes, batch, 0, batch.from.length);
      }
      for (int index = 0; way == 2 && index < batch.from.length; index++) {
        table.add(
            bytes, batch.from[index], batch.to[index], batch.first[index], batch.second[index]);
      }
    }
    table.finish();
    assertThat(drained).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsCommonAndRareKeysAlike(boolean isSkewed) throws Exception {
    SplittableRandom random = new SplittableRandom(1);
    Map<String, Long> expected = new HashMap<>();
    Map<String, Long> drained = new HashMap<>();
    SumTable table =
        new SumTable(
            8 << 20,
            LongWritable.class,
            (key, value) -> drained.merge(key.toString(), ((LongWritable) value).get(), Long::sum));
    int count = 700_000;
    for (int record = 0; record < count; record++) {
      int number =
          isSkewed ? (int) Math.pow(300_000, random.nextDouble()) : random.nextInt(300_000);
      String key = number == 1 ? "" : Integer.toString(number / 14, 36) + "\0".repeat(number % 14);
      long first = random.nextInt(20) == 0 ? random.nextInt(-2, 3) : 1;
      table.add(key.getBytes(UTF_8), 0, key.length(), first, 0);
      expected.merge(key, first, Long::sum);
    }
    table.finish();

    assertThat(expected.size()).isGreaterThan(2 * SumTable.CACHED_KEYS);
    assertThat(drained.equals(expected)).isTrue();
  }

  private static final class TwoSums implements Sums {
    long first;
    long second;

    @Override
    public void setSums(long one, long other) {
      first = one;
      second = other;
    }

    @Override
    public void write(DataOutput out) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void readFields(DataInput in) {
      throw new UnsupportedOperationException();
    }
  }

  private static void add(Map<String, BigInteger> sums, String key, long first, long second) {
    sums.merge(
        key,
        BigInteger.valueOf(first).shiftLeft(100).add(BigInteger.valueOf(second)),
        BigInteger::add);
  }

  private void assertSorted(
      List<? extends Writable> keys,
      Class<?> keyClass,
      Class<?> comparator,
      SplittableRandom random)
      throws Exception {
    JobConf conf = new JobConf(false);
    conf.setMapOutputKeyClass(keyClass);
    conf.setMapOutputValueClass(IntWritable.class);
    conf.set(MRJobConfig.KEY_COMPARATOR, comparator.getName());
    conf.setNumReduceTasks(1);
    long budget = 1L << random.nextInt(13, 24);
    conf.setLong(Tuning.BUDGET_BYTES, budget);
    List<Integer> order = new ArrayList<>();
    try (SegmentWriter writer =
            new SegmentWriter(partition -> new File(folder, "spills"), random.nextBoolean());
        SegmentMerge merge =
            new SegmentMerge(KeyOrder.sortOf(conf), budget, new File(folder, "merge"))) {
      MapOutput output = new MapOutput(conf, null, null, writer, new SortMemory());
      for (int index = 0; index < keys.size(); index++) {
        output.write(keys.get(index), new IntWritable(index));
      }
      output.finish(Reporter.NULL);

      RecordCursor merged = merge.merge(writer.segments(), fraction -> {});
      Groups records =
          new Groups(
              random.nextBoolean() ? merged : new AheadCursor(merged),
              KeyOrder.groupingOf(conf),
              conf);
      while (records.nextRecord()) {
        order.add(((IntWritable) records.value()).get());
        assertThat(records.key()).isEqualTo(keys.get(order.get(order.size() - 1)));
      }
    }
    RawComparator<?> plain = conf.getOutputKeyComparator();
    Comparator<byte[]> byBytes = (a, b) -> plain.compare(a, 0, a.length, b, 0, b.length);
    assertThat(order.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, keys.size()).boxed().toList());
    assertThat(order.stream().map(index -> WritableUtils.toByteArray(keys.get(index))).toList())
        .isSortedAccordingTo(byBytes);
  }
}
