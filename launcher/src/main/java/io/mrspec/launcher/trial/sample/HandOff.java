package io.mrspec.launcher.trial.sample;

import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.runtime.task.TaskOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Writes a job's sampled result to its scratch folder, in the forms that later jobs read. */
final class HandOff {
  /** Hadoop's own formats, which write nowhere but in the folder that they are given. */
  private static final List<String> TEXT_FORMATS =
      List.of(TextOutputFormat.class.getName(), "org.apache.hadoop.mapred.TextOutputFormat");

  private static final List<String> TYPED_FORMATS =
      List.of(
          SequenceFileOutputFormat.class.getName(),
          "org.apache.hadoop.mapred.SequenceFileOutputFormat");

  private final Plan plan;
  private final PreparedJob job;
  private final String format;

  HandOff(Plan plan, PreparedJob job) {
    this.plan = plan;
    this.job = job;
    format = PartKeys.className(job.conf(), Role.OUTPUT_FORMAT).orElse(TEXT_FORMATS.get(0));
  }

  /** Whether a run would serialize the job's result. */
  boolean isTyped() {
    return plan.needsRecords(job.planned()) || hasTypedFormat(job);
  }

  static boolean hasTypedFormat(PreparedJob job) {
    return PartKeys.className(job.conf(), Role.OUTPUT_FORMAT)
        .filter(TYPED_FORMATS::contains)
        .isPresent();
  }

  /** Returns whether every form that a run would leave has been written. */
  boolean write(JobSample sample) throws IOException, InterruptedException {
    boolean isText = TEXT_FORMATS.contains(format);
    boolean canWriteFiles = isText || TYPED_FORMATS.contains(format);
    var shares = SampledRecord.divide(sample.output().records(), SampledRecord::partition);
    try (Sandbox sandbox = sample.tasks().open()) {
      for (var share : shares.entrySet()) {
        if (plan.needsRecords(job.planned())) {
          write(sandbox, share.getKey(), share.getValue(), false, false);
        }
        if (canWriteFiles && plan.needsFiles(job.planned())) {
          write(sandbox, share.getKey(), share.getValue(), true, isText);
        }
      }
    }
    return canWriteFiles
        || (format.equals(TableOutputFormat.class.getName()) && !plan.needsFiles(job.planned()));
  }

  private void write(
      Sandbox sandbox, int task, List<SampledRecord> records, boolean asFiles, boolean asText)
      throws IOException, InterruptedException {
    JobConf conf = sandbox.conf();
    TaskSettings.setOutput(conf, job.folder(), asFiles, !asFiles);
    conf.set(PartKeys.current(Role.OUTPUT_FORMAT), format);
    // This version moves a task's files to their place at once, with no job to commit.
    conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 2);
    TaskAttemptContext context =
        sandbox.context(
            job.folder().files(), job.planned().isMapOnly() ? TaskType.MAP : TaskType.REDUCE, task);
    try (TaskOutput output = new TaskOutput(context)) {
      for (SampledRecord record : records) {
        output.write(
            revive(record.key(), asText, sandbox), revive(record.value(), asText, sandbox));
      }
      output.commit();
    }
    if (asFiles) {
      new FileOutputCommitter(job.folder().files(), context).commitTask(context);
    }
  }

  private static Object revive(Item item, boolean asText, Sandbox sandbox) throws IOException {
    if (item.type().equals(Item.NULL) || item.type().equals(NullWritable.class.getName())) {
      return NullWritable.get();
    }
    return asText ? new Text(item.text()) : item.copy(sandbox);
  }
}
