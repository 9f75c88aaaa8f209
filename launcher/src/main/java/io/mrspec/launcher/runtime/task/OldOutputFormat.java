package io.mrspec.launcher.runtime.task;

import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** An output format of the old API, as one of the current. Its files keep their old names. */
final class OldOutputFormat extends OutputFormat<Object, Object> {
  private final org.apache.hadoop.mapred.OutputFormat<Object, Object> old;

  OldOutputFormat(org.apache.hadoop.mapred.OutputFormat<Object, Object> old) {
    this.old = old;
  }

  static String fileName(TaskAttemptContext context) {
    return String.format(Locale.ROOT, "part-%05d", context.getTaskAttemptID().getTaskID().getId());
  }

  boolean writesFiles() {
    return old instanceof org.apache.hadoop.mapred.FileOutputFormat;
  }

  @Override
  public void checkOutputSpecs(JobContext context) throws IOException {
    old.checkOutputSpecs(
        FileSystem.get(context.getConfiguration()), (JobConf) context.getConfiguration());
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
    JobConf conf = (JobConf) context.getConfiguration();
    return PartKeys.hasOwnCommitter(conf)
        ? conf.getOutputCommitter()
        : new FileOutputCommitter(FileOutputFormat.getOutputPath(context), context);
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    JobConf conf = (JobConf) context.getConfiguration();
    Reporter reporter = new OldReporter(context);
    var writer = old.getRecordWriter(FileSystem.get(conf), conf, fileName(context), reporter);
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) throws IOException {
        writer.write(key, value);
      }

      @Override
      public void close(TaskAttemptContext context) throws IOException {
        writer.close(reporter);
      }
    };
  }
}
