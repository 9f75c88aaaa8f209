package io.mrspec.launcher.runtime.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/** Writes the bytes that {@code TextOutputFormat} would, in blocks and without making strings. */
public final class TextWriter extends RecordWriter<Object, Object> implements Closeable {
  private static final int BLOCK_BYTES = 1 << 17;

  private final OutputStream out;
  private final byte[] separator;
  private final Bytes block = new Bytes();

  public TextWriter(Path file, Configuration conf) throws IOException {
    separator = conf.get(TextOutputFormat.SEPARATOR, "\t").getBytes(UTF_8);
    out = file.getFileSystem(conf).create(file, false);
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    boolean hasKey = print(key);
    if (value != null && !(value instanceof NullWritable)) {
      if (hasKey) {
        block.append(separator, 0, separator.length);
      }
      print(value);
    } else if (!hasKey) {
      return;
    }
    if (block.append('\n').length() >= BLOCK_BYTES) {
      flush();
    }
  }

  @Override
  public void close(TaskAttemptContext context) throws IOException {
    close();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }

  private void print(Text text) throws IOException {
    if (text.getLength() < BLOCK_BYTES) {
      block.append(text.getBytes(), 0, text.getLength());
    } else {
      flush();
      out.write(text.getBytes(), 0, text.getLength());
    }
  }

  private boolean print(@Nullable Object item) throws IOException {
    if (item instanceof Text text) {
      print(text);
    } else if (item == null || item instanceof NullWritable) {
      return false;
    } else if (item.getClass() == LongWritable.class) {
      block.appendDecimal(((LongWritable) item).get());
    } else if (item.getClass() == IntWritable.class) {
      block.appendDecimal(((IntWritable) item).get());
    } else if (item instanceof Printable printable) {
      printable.print(block);
    } else {
      block.append(item.toString());
    }
    return true;
  }

  private void flush() throws IOException {
    out.write(block.array(), 0, block.length());
    block.clear();
  }
}
