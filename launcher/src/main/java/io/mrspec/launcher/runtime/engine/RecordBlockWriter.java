package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.launcher.job.StockStages;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Writes the typed records that a job hands to the next, for {@link RecordBlockInputFormat}. They
 * go in a {@code SequenceFile}, many to each of its entries, which spares them its locks and
 * copies.
 *
 * <pre>
 * key:   a BytesWritable, [length: 4 bytes][records, as in RecordCursor]
 * value: none
 * </pre>
 *
 * The file's metadata names the records' classes. If those are not {@code Writable}, the file is an
 * ordinary one.
 */
public final class RecordBlockWriter implements Closeable {
  static final Text KEY_CLASS = new Text("mrspec.key");
  static final Text VALUE_CLASS = new Text("mrspec.value");
  static final int HEADER_BYTES = Integer.BYTES;

  private static final int BLOCK_BYTES = 1 << 16;

  private static final SequenceFile.ValueBytes NO_VALUE =
      new SequenceFile.ValueBytes() {
        @Override
        public void writeUncompressedBytes(DataOutputStream out) {}

        @Override
        public void writeCompressedBytes(DataOutputStream out) {}

        @Override
        public int getSize() {
          return 0;
        }
      };

  private final SequenceFile.Writer file;
  private final Bytes block = new Bytes().appendBigEndian(0, HEADER_BYTES);
  private final @Nullable RecordEncoder encoder;

  /** Writes records of the job's output classes. */
  public RecordBlockWriter(Path path, JobConf conf) throws IOException {
    Class<?> key = conf.getOutputKeyClass();
    Class<?> value = conf.getOutputValueClass();
    boolean inBlocks = StockStages.serializesAsWritable(conf, key, value);
    SequenceFile.Metadata classes = new SequenceFile.Metadata();
    if (inBlocks) {
      classes.set(KEY_CLASS, new Text(key.getName()));
      classes.set(VALUE_CLASS, new Text(value.getName()));
    }
    encoder = inBlocks ? new RecordEncoder(block, key, value, "the job's output") : null;
    file =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.file(path),
            SequenceFile.Writer.keyClass(inBlocks ? BytesWritable.class : key),
            SequenceFile.Writer.valueClass(inBlocks ? NullWritable.class : value),
            SequenceFile.Writer.metadata(classes),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
  }

  public void append(Object key, Object value) throws IOException {
    if (encoder == null) {
      file.append(key, value);
      return;
    }
    encoder.append(key, value);
    if (block.length() >= BLOCK_BYTES) {
      flush();
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (block.length() > HEADER_BYTES) {
      ByteBuffer.wrap(block.array()).putInt(block.length() - HEADER_BYTES);
      file.appendRaw(block.array(), 0, block.length(), NO_VALUE);
      block.setLength(HEADER_BYTES);
    }
  }
}
