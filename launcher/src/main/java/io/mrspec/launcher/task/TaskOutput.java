package io.mrspec.launcher.task;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.engine.RecordBlockWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/** A task's final records, written in each form that the rest of the pipeline wants. */
public final class TaskOutput implements ObjectEmitter.Target<Object, Object>, Closeable {
  private final TaskAttemptContext context;
  private @Nullable RecordWriter<Object, Object> files;
  private @Nullable RecordBlockWriter records;
  private long count;

  public TaskOutput(TaskAttemptContext context) throws IOException, InterruptedException {
    this.context = context;
    JobConf conf = (JobConf) context.getConfiguration();
    if (TaskSettings.writesFiles(conf)) {
      OutputFormat<Object, Object> format = formatOf(conf);
      boolean isPlainText =
          format.getClass() == TextOutputFormat.class
              && !FileOutputFormat.getCompressOutput(context);
      files =
          isPlainText
              ? new TextWriter((TextOutputFormat<?, ?>) format, context)
              : format.getRecordWriter(context);
    }
    if (TaskSettings.writesRecords(conf)) {
      records = new RecordBlockWriter(recordsFile().draft(), conf);
    }
  }

  @SuppressWarnings("unchecked") // the plan has checked the format's types
  static OutputFormat<Object, Object> formatOf(JobConf conf) {
    return (OutputFormat<Object, Object>)
        PartKeys.create(conf, Role.OUTPUT_FORMAT).orElseGet(TextOutputFormat::new);
  }

  @Override
  public void write(Object key, Object value) throws IOException, InterruptedException {
    count++;
    if (files != null) {
      files.write(key, value);
    }
    if (records != null) {
      records.append(orNothing(key), orNothing(value));
    }
  }

  public long count() {
    return count;
  }

  /** Closes the files, and makes the typed records count. Hadoop commits the others. */
  public void commit() throws IOException {
    boolean hasRecords = records != null;
    close();
    if (hasRecords) {
      recordsFile().commit();
    }
  }

  @Override
  public void close() throws IOException {
    RecordWriter<Object, Object> openFiles = files;
    RecordBlockWriter openRecords = records;
    files = null;
    records = null;
    try (openRecords) {
      if (openFiles != null) {
        openFiles.close(context);
      }
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }

  private AttemptFile recordsFile() throws IOException {
    return new AttemptFile(TaskSettings.folder(context.getConfiguration()).records(), context);
  }

  private static Object orNothing(@Nullable Object item) {
    return item == null ? NullWritable.get() : item;
  }
}
