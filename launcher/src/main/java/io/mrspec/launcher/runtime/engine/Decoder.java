package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.launcher.usercode.quick.BytesInput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.util.ReflectionUtils;

/** Fills the {@code Writable}s of one class from bytes, with the common types done in line. */
final class Decoder {
  private final Class<?> type;
  private final Form form;
  private final Configuration conf;
  private final BytesInput stream = new BytesInput();

  Decoder(Class<?> type, Configuration conf) {
    this.type = type;
    this.conf = conf;
    form = Form.of(type);
  }

  /** A new instance to fill. */
  Writable create() {
    return form == Form.NOTHING
        ? NullWritable.get()
        : (Writable) ReflectionUtils.newInstance(type, conf);
  }

  void read(Writable item, byte[] bytes, int from, int to) throws IOException {
    if (form == Form.ORDERED) {
      ((OrderedKey) item).bytes().clear().append(bytes, OrderedKey.contentStart(bytes, from), to);
    } else if (form == Form.TEXT) {
      int start = OrderedKey.contentStart(bytes, from);
      ((Text) item).set(bytes, start, to - start);
    } else if (form == Form.LONG) {
      ((LongWritable) item).set(Long.reverseBytes(EightBytes.word(bytes, from)));
    } else if (form == Form.INT) {
      ((IntWritable) item).set(WritableComparator.readInt(bytes, from));
    } else if (form == Form.OTHER) {
      item.readFields(stream.over(bytes, from, to));
    }
  }
}
