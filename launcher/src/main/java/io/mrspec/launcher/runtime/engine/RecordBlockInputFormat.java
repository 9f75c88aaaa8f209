package io.mrspec.launcher.runtime.engine;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/** Reads what a {@link RecordBlockWriter} wrote. */
public final class RecordBlockInputFormat extends SequenceFileInputFormat<Object, Object> {
  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException {
    Configuration conf = context.getConfiguration();
    SequenceFile.Reader file =
        new SequenceFile.Reader(conf, SequenceFile.Reader.file(((FileSplit) split).getPath()));
    if (file.getMetadata().get(RecordBlockWriter.KEY_CLASS) != null) {
      return new BlockReader(file);
    }
    file.close();
    return super.createRecordReader(split, context);
  }

  private static final class BlockReader extends RecordReader<Object, Object> {
    private final SequenceFile.Reader file;
    private final DataOutputBuffer block = new DataOutputBuffer();
    private final BlockCursor records = new BlockCursor();
    private Decoder keys;
    private Decoder values;
    private Writable key;
    private Writable value;
    private long start;
    private long end;
    private boolean hasMore;

    BlockReader(SequenceFile.Reader file) {
      this.file = file;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
      keys = decoderOf(RecordBlockWriter.KEY_CLASS, context.getConfiguration());
      values = decoderOf(RecordBlockWriter.VALUE_CLASS, context.getConfiguration());
      key = keys.create();
      value = values.create();
      FileSplit range = (FileSplit) split;
      end = range.getStart() + range.getLength();
      if (range.getStart() > file.getPosition()) {
        file.sync(range.getStart());
      }
      start = file.getPosition();
      hasMore = start < end;
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (!records.next() && !(nextBlock() && records.next())) {
        return false;
      }
      keys.read(key, records.bytes, records.keyFrom, records.keyTo);
      values.read(value, records.bytes, records.keyTo, records.end);
      return true;
    }

    @Override
    public Object getCurrentKey() {
      return key;
    }

    @Override
    public Object getCurrentValue() {
      return value;
    }

    @Override
    public float getProgress() throws IOException {
      return start >= end ? 1 : Math.min(1, (float) (file.getPosition() - start) / (end - start));
    }

    @Override
    public void close() throws IOException {
      file.close();
    }

    /** As in Hadoop's own reader, a split ends at the first sync mark past its end. */
    private boolean nextBlock() throws IOException {
      long position = file.getPosition();
      hasMore =
          hasMore
              && file.nextRaw(block.reset(), file.createValueBytes()) >= 0
              && !(position >= end && file.syncSeen());
      if (hasMore) {
        records.over(block.getData(), RecordBlockWriter.HEADER_BYTES, block.getLength());
      }
      return hasMore;
    }

    private Decoder decoderOf(Text role, Configuration conf) throws IOException {
      try {
        return new Decoder(conf.getClassByName(file.getMetadata().get(role).toString()), conf);
      } catch (ClassNotFoundException e) {
        throw new IOException(e);
      }
    }
  }
}
