package io.mrspec.launcher.runtime.engine;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Hadoop's contexts, for calling a job's classes outside a task. */
public final class Contexts {
  private Contexts() {}

  public static JobContext job(Configuration conf) {
    return new JobContextImpl(conf, new JobID());
  }

  public static TaskAttemptContext attempt(Configuration conf, TaskAttemptID id) {
    return new TaskAttemptContextImpl(conf, id);
  }

  /** A map context with no records of its own. */
  public static MapContext<Object, Object, Object, Object> map(
      Configuration conf, TaskAttemptID id, OutputCommitter committer, StatusReporter reporter) {
    return new MapContextImpl<>(conf, id, null, null, committer, reporter, null);
  }
}
