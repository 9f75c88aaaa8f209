package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.OrderedKey;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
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
  private final Source source = new Source();
  private final DataInputStream stream = new DataInputStream(source);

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
      source.reset(bytes, from, to);
      item.readFields(stream);
    }
  }

  /** A {@code ByteArrayInputStream} without its locks. */
  private static final class Source extends InputStream {
    private byte[] bytes = new byte[0];
    private int at;
    private int to;

    void reset(byte[] array, int from, int until) {
      if (bytes != array) {
        bytes = array;
      }
      at = from;
      to = until;
    }

    @Override
    public int read() {
      return at < to ? bytes[at++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int from, int length) {
      int count = Math.min(length, to - at);
      System.arraycopy(bytes, at, into, from, count);
      at += count;
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int available() {
      return to - at;
    }
  }
}
