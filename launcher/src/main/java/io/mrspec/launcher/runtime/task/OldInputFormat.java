package io.mrspec.launcher.runtime.task;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** An input format of the old API, as one of the current. */
final class OldInputFormat extends InputFormat<Object, Object> {
  private final org.apache.hadoop.mapred.InputFormat<Object, Object> old;

  OldInputFormat(org.apache.hadoop.mapred.InputFormat<Object, Object> old) {
    this.old = old;
  }

  static InputSplit wrap(org.apache.hadoop.mapred.InputSplit split, Configuration conf)
      throws IOException {
    if (split.getClass() == org.apache.hadoop.mapred.FileSplit.class) {
      var file = (org.apache.hadoop.mapred.FileSplit) split;
      return new FileSplit(file.getPath(), file.getStart(), file.getLength(), file.getLocations());
    }
    OldSplit wrapper = new OldSplit();
    wrapper.setConf(conf);
    wrapper.wrapped.set(split);
    return wrapper;
  }

  static org.apache.hadoop.mapred.InputSplit unwrap(InputSplit split) {
    if (split instanceof FileSplit file) {
      return new org.apache.hadoop.mapred.FileSplit(file);
    }
    return (org.apache.hadoop.mapred.InputSplit) ((OldSplit) split).wrapped.get();
  }

  /** The stretch of one file that a split of either API stands for, if it does. */
  static Optional<FileSplit> asFileSplit(InputSplit split) {
    if (split instanceof OldSplit
        && unwrap(split) instanceof org.apache.hadoop.mapred.FileSplit file) {
      return Optional.of(new FileSplit(file.getPath(), file.getStart(), file.getLength(), null));
    }
    return split instanceof FileSplit file ? Optional.of(file) : Optional.empty();
  }

  @Override
  public List<InputSplit> getSplits(JobContext context) throws IOException {
    JobConf conf = (JobConf) context.getConfiguration();
    List<InputSplit> splits = new ArrayList<>();
    for (org.apache.hadoop.mapred.InputSplit split : old.getSplits(conf, conf.getNumMapTasks())) {
      splits.add(wrap(split, conf));
    }
    return splits;
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException {
    return new OldReader(
        old.getRecordReader(
            unwrap(split), (JobConf) context.getConfiguration(), new OldReporter(context)));
  }

  private static final class OldSplit extends InputSplit implements Writable, Configurable {
    private final ObjectWritable wrapped = new ObjectWritable();

    @Override
    public long getLength() throws IOException {
      return unwrap(this).getLength();
    }

    @Override
    public String[] getLocations() throws IOException {
      return unwrap(this).getLocations();
    }

    @Override
    public void write(DataOutput out) throws IOException {
      wrapped.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      wrapped.readFields(in);
    }

    @Override
    public void setConf(Configuration conf) {
      wrapped.setConf(conf);
    }

    @Override
    public Configuration getConf() {
      return wrapped.getConf();
    }
  }

  static final class OldReader extends RecordReader<Object, Object> {
    private final org.apache.hadoop.mapred.RecordReader<Object, Object> old;
    private Object key;
    private Object value;

    OldReader(org.apache.hadoop.mapred.RecordReader<Object, Object> old) {
      this.old = old;
      key = old.createKey();
      value = old.createValue();
    }

    org.apache.hadoop.mapred.RecordReader<Object, Object> wrapped() {
      return old;
    }

    void readInto(Object nextKey, Object nextValue) {
      key = nextKey;
      value = nextValue;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      return old.next(key, value);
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
      return old.getProgress();
    }

    @Override
    public void close() throws IOException {
      old.close();
    }
  }
}
