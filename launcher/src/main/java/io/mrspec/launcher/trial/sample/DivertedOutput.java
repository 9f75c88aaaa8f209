package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * Takes the place of every output format that a sandbox's classes could reach through {@code
 * MultipleOutputs}. The real one might open a database, or a file at an absolute path.
 */
final class DivertedOutput extends NullOutputFormat<Object, Object> {
  private static final ThreadLocal<ObjectEmitter.Target<Object, Object>> TARGET =
      new ThreadLocal<>();

  static void install(Configuration conf) {
    String own = DivertedOutput.class.getName();
    String old = org.apache.hadoop.mapred.lib.NullOutputFormat.class.getName();
    conf.set(PartKeys.current(Role.OUTPUT_FORMAT), own);
    replaceNamed(conf, "mapreduce.multipleoutputs", "mapreduce.multipleoutputs.namedOutput.", own);
    replaceNamed(conf, "mo.namedOutputs", "mo.namedOutput.", old);
  }

  /** Shows this thread's diverted records to a target. Without one they are dropped. */
  static void sendTo(ObjectEmitter.Target<Object, Object> target) {
    TARGET.set(target);
  }

  static void stop() {
    TARGET.remove();
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context) {
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) throws IOException, InterruptedException {
        ObjectEmitter.Target<Object, Object> target = TARGET.get();
        if (target != null) {
          target.write(key, value);
        }
      }

      @Override
      public void close(TaskAttemptContext closing) {}
    };
  }

  private static void replaceNamed(
      Configuration conf, String listKey, String prefix, String format) {
    for (StringTokenizer names = new StringTokenizer(conf.get(listKey, ""));
        names.hasMoreTokens(); ) {
      conf.set(prefix + names.nextToken() + ".format", format);
    }
  }
}
