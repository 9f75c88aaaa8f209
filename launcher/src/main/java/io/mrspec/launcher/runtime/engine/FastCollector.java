package io.mrspec.launcher.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.input.Emitter;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The map side of the shuffle. The mapper's wrapper {@linkplain #claim claims} it and writes to it
 * directly, past the counters and locks that Hadoop puts on each record.
 */
public final class FastCollector implements MapOutputCollector<Object, Object> {
  private static final ThreadLocal<FastCollector> OF_TASK = new ThreadLocal<>();

  /** The local runner's threads end with a job's last map task, and this goes with them. */
  private static final ThreadLocal<SortMemory> SPARE = ThreadLocal.withInitial(SortMemory::new);

  private Context context;
  private @Nullable SegmentWriter writer;
  private @Nullable MapOutput output;
  private @Nullable File spillFile;

  /** The collector that Hadoop made for the task on this thread, if it is one of these. */
  public static Optional<FastCollector> claim() {
    Optional<FastCollector> collector = Optional.ofNullable(OF_TASK.get());
    OF_TASK.remove();
    return collector;
  }

  @Override
  public void init(Context context) {
    this.context = context;
    OF_TASK.set(this);
  }

  /** Starts taking the records of one mapper, whose classes the configuration has. */
  public Emitter<Object, Object> open(JobConf conf, @Nullable Combine combine) throws IOException {
    MapOutputFile files = context.getMapTask().getMapOutputFile();
    Class<?> type = conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class);
    var partitioner =
        conf.getNumReduceTasks() == 1
            ? null
            : (Partitioner<?, ?>) ReflectionUtils.newInstance(type, conf);
    if (writer == null && Tuning.shufflesInPlace(conf)) {
      File file = local(files.getOutputFileForWrite(0));
      // Hadoop looks for it, even if no record ever goes there.
      Files.createDirectories(file.toPath().getParent());
      Files.write(file.toPath(), new byte[0]);
      writer =
          new SegmentWriter(
              partition -> Segment.fileOf(file, partition, context.getJobConf()), false);
    } else if (writer == null) {
      writer = new SegmentWriter(this::spillFile, conf.getCompressMapOutput());
    }
    output = new MapOutput(conf, partitioner, combine, writer, SPARE.get());
    SPARE.remove();
    return output;
  }

  /** Spills what the mapper has written. Another may follow it. */
  public void spill() throws IOException, InterruptedException {
    requireNonNull(output).finish(context.getReporter());
    if (Tuning.shufflesInPlace(context.getJobConf())) {
      SPARE.set(output.memory());
    }
    output = null;
  }

  /** Leaves the task's output where the shuffle will look for it. */
  public void finish() throws IOException {
    SegmentWriter spills = requireNonNull(writer);

    MapOutputFile files = context.getMapTask().getMapOutputFile();
    long stored = spills.length();
    if (Tuning.shufflesInPlace(context.getJobConf())) {
      Segment.writeIndex(spills.segments(), local(files.getOutputIndexFileForWrite(0)));
    } else {
      stored = new StockMapOutput(context).write(spills.segments(), stored);
      for (File file : spills.segments().stream().map(Segment::file).distinct().toList()) {
        Files.delete(file.toPath());
      }
    }
    context.getReporter().incrCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, stored);
  }

  @Override
  public void collect(Object key, Object value, int partition) throws IOException {
    throw new IOException("this collector serves only jobs that mrspec has built");
  }

  /** Does nothing: Hadoop calls this after a mapper has failed, too. */
  @Override
  public void flush() {}

  @Override
  public void close() throws IOException {
    if (output != null) {
      output.close();
      output = null;
    }
    if (writer != null) {
      writer.close();
    }
  }

  /** Each spill, which starts with partition 0, is added to a file on the next disk with room. */
  private File spillFile(int partition) {
    if (spillFile == null || partition == 0) {
      try {
        spillFile =
            local(
                context
                    .getMapTask()
                    .getMapOutputFile()
                    .getSpillFileForWrite(
                        0, Math.min(Tuning.MAX_SORT_BYTES, Tuning.budget(context.getJobConf()))));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return spillFile;
  }

  static File local(Path path) {
    return new File(path.toUri().getPath());
  }
}
