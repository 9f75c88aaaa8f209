package io.mrspec.core.output;

import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Takes {@link TableOutputFormat} through a job's steps, as Hadoop would. */
final class TableJob {
  final Configuration conf = new Configuration();
  final Counters counters = new Counters();
  final Path folder;

  TableJob(Path parent, String format, String columns) throws IOException {
    folder = Files.createTempDirectory(parent, "job").resolve("out");
    conf.set(FileOutputFormat.OUTDIR, folder.toUri().toString());
    option("format", format).option("columns", columns);
  }

  TableJob option(String name, String value) {
    Options.write(conf, TableOutputFormat.Settings.class, name, value);
    return this;
  }

  /** Each list is one task's rows. */
  TableJob run(List<List<Tuple>> tasks) throws IOException, InterruptedException {
    new TableOutputFormat().checkOutputSpecs(task(0));
    var committer = new TableOutputFormat().getOutputCommitter(task(0));
    committer.setupJob(task(0));
    for (int number = 0; number < tasks.size(); number++) {
      TaskAttemptContext task = task(number);
      TableOutputFormat format = new TableOutputFormat();
      var writer = format.getRecordWriter(task);
      for (Tuple row : tasks.get(number)) {
        writer.write(row, NullWritable.get());
      }
      writer.close(task);
      format.getOutputCommitter(task).commitTask(task);
    }
    committer.commitJob(task(0));
    return this;
  }

  /** Runs it for one file, and makes that. */
  Path runInto(String name, List<List<Tuple>> tasks) throws IOException, InterruptedException {
    OneFile kind = OneFile.named(name).orElseThrow();
    kind.applyTo(conf);
    run(tasks);
    Path file = folder.resolveSibling(name);
    try (OutputStream out = Files.newOutputStream(file)) {
      for (var piece : kind.pieces(new org.apache.hadoop.fs.Path(folder.toUri()), conf)) {
        Files.copy(folder.resolve(piece.getName()), out);
      }
    }
    return file;
  }

  private TaskAttemptContext task(int number) {
    return new TaskAttemptContextImpl(conf, new TaskAttemptID("t", 0, TaskType.REDUCE, number, 0)) {
      @Override
      public Counter getCounter(String group, String name) {
        return counters.findCounter(group, name);
      }
    };
  }
}
