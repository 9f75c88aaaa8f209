package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.Selection;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Serves a mapper copies of its records. Whatever a copy loses, it loses in both ways, so they
 * differ only for a mapper that keeps the objects.
 */
enum Copies implements Selection.Filter {
  /** One key and one value, refilled as Hadoop's readers refill theirs. */
  REFILLED,
  /** New objects for each record. */
  FRESH,
  /** The same, with something after the end of each. */
  FRESH_WITH_TAILS;

  @Override
  public boolean takes(RecordReader<?, ?> reader) throws IOException, InterruptedException {
    return (this == FRESH_WITH_TAILS ? Tail.SEVEN : Tail.NONE).takes(reader);
  }

  @Override
  public RecordReader<?, ?> around(RecordReader<?, ?> reader) {
    return new CopyingReader(reader, this != REFILLED);
  }

  private static final class CopyingReader extends RecordReader<Object, Object> {
    private final RecordReader<?, ?> source;
    private final boolean isFresh;
    private final DataOutputBuffer buffer = new DataOutputBuffer();
    private @Nullable Configuration conf;
    private @Nullable Object key;
    private @Nullable Object value;

    CopyingReader(RecordReader<?, ?> source, boolean isFresh) {
      this.source = source;
      this.isFresh = isFresh;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context)
        throws IOException, InterruptedException {
      conf = context.getConfiguration();
      source.initialize(split, context);
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      if (!source.nextKeyValue()) {
        return false;
      }
      key = copy(source.getCurrentKey(), key);
      value = copy(source.getCurrentValue(), value);
      return true;
    }

    @Override
    public @Nullable Object getCurrentKey() {
      return key;
    }

    @Override
    public @Nullable Object getCurrentValue() {
      return value;
    }

    @Override
    public float getProgress() throws IOException, InterruptedException {
      return source.getProgress();
    }

    @Override
    public void close() throws IOException {
      source.close();
    }

    private @Nullable Object copy(@Nullable Object item, @Nullable Object before)
        throws IOException {
      if (!(item instanceof Writable original) || item instanceof NullWritable) {
        return item;
      }
      Writable target =
          !isFresh && before instanceof Writable used && used.getClass() == original.getClass()
              ? used
              : ReflectionUtils.newInstance(original.getClass(), conf);
      return Item.read(Item.serialize(original, buffer), target);
    }
  }
}
