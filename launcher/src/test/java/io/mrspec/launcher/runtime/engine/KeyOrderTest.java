package io.mrspec.launcher.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Tuple;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

final class KeyOrderTest {
  @Test
  void onlyAComparatorThatSaysItIsStatelessServesASecondThread() {
    assertThat(sortBy(Marked.class).isSafeOnAnyThread()).isTrue();
    assertThat(sortBy(Heir.class).isSafeOnAnyThread()).isFalse();
  }

  @Test
  void keyThatIsSerializedInItsOwnWayIsNotSortedByContent() {
    JobConf conf = new JobConf(false);
    conf.setMapOutputKeyClass(Tuple.class);
    assertThat(KeyOrder.sortOf(conf).isByContent()).isTrue();
    conf.setMapOutputKeyClass(Prefixed.class);
    assertThat(KeyOrder.sortOf(conf).hasSortBytes()).isFalse();
  }

  private static KeyOrder sortBy(Class<? extends Marked> comparator) {
    JobConf conf = new JobConf(false);
    conf.setOutputKeyComparatorClass(comparator);
    return KeyOrder.sortOf(conf);
  }

  static class Marked extends SortBytesComparator implements Stateless {
    Marked() {
      super(Text.class);
    }

    @Override
    public void sortBytes(byte[] key, int from, int to, Bytes out) {
      out.view(key, from, to);
    }
  }

  static final class Heir extends Marked {}

  static final class Prefixed extends Tuple {
    @Override
    public void write(DataOutput out) throws IOException {
      out.writeByte(1);
      super.write(out);
    }
  }
}
