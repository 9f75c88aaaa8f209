package io.mrspec.launcher.runtime.order;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.orders.Mixed;
import fixtures.orders.Orders;
import java.io.DataInput;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

final class OrderProofTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @FieldSource("fixtures.orders.Orders#BY_FIELDS")
  void aProvenOrderAnswersAsItsComparatorDoes(Class<? extends WritableComparator> type) {
    assertProven(ReflectionUtils.newInstance(type, null), Mixed::random);
  }

  @Test
  void hadoopsOwnKeysAreProvenToo() {
    for (Function<SplittableRandom, WritableComparable<?>> keys :
        List.<Function<SplittableRandom, WritableComparable<?>>>of(
            next -> new DoubleWritable(Double.longBitsToDouble(next.nextLong())),
            next -> new FloatWritable(Float.intBitsToFloat(next.nextInt())),
            next -> new VLongWritable(next.nextLong() >> next.nextInt(64)),
            next -> new BytesWritable(WritableUtils.toByteArray(Mixed.random(next))))) {
      assertProven(WritableComparator.get(keys.apply(random).getClass()), keys);
    }
  }

  @Test
  void anyOtherComparatorIsLeftAlone() {
    assertThat(Orders.OTHERS)
        .allSatisfy(
            type ->
                assertThat(OrderProof.of(ReflectionUtils.newInstance(type, null), Mixed.class))
                    .isEmpty());
  }

  @ParameterizedTest
  @ValueSource(classes = {Accumulating.class, MayBeAbsent.class, SetUpByJob.class})
  void soIsAKeyWhoseFieldsDoNotFollowFromItsBytes(Class<? extends IntWritable> key) {
    assertThat(OrderProof.of(WritableComparator.get(key), key)).isEmpty();
    assertThat(OrderProof.of(WritableComparator.get(Heir.class), Heir.class)).isPresent();
  }

  static final class Heir extends IntWritable {}

  static final class SetUpByJob extends IntWritable implements JobConfigurable {
    @Override
    public void configure(JobConf job) {}
  }

  static final class Accumulating extends IntWritable {
    @Override
    public void readFields(DataInput in) throws IOException {
      set(get() + in.readInt());
    }
  }

  static final class MayBeAbsent extends IntWritable {
    @Override
    public void readFields(DataInput in) throws IOException {
      try {
        set(in.readInt());
      } catch (EOFException e) {
        set(7);
      }
    }
  }

  private void assertProven(
      RawComparator<?> plain, Function<SplittableRandom, WritableComparable<?>> source) {
    RawComparator<?> proven = OrderProof.of(plain, source.apply(random).getClass()).orElseThrow();
    // Each lies one byte into its array.
    List<byte[]> keys =
        Stream.generate(() -> WritableUtils.toByteArray(new VLongWritable(), source.apply(random)))
            .limit(250)
            .toList();
    for (byte[] a : keys) {
      for (byte[] b : keys) {
        int expected = plain.compare(a, 1, a.length - 1, b, 1, b.length - 1);
        int actual = proven.compare(a, 1, a.length - 1, b, 1, b.length - 1);
        if (Integer.signum(actual) != Integer.signum(expected)) {
          throw new AssertionError(new BytesWritable(a) + " against " + new BytesWritable(b));
        }
      }
    }
  }
}
