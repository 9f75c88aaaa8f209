package io.mrspec.launcher.submit;

import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.runtime.task.HdfsClients;
import io.mrspec.launcher.runtime.task.HostedInputFormat;
import io.mrspec.launcher.runtime.task.LocalTasks;
import io.mrspec.launcher.runtime.task.TaskSplit;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Turns a plain configuration into a real Hadoop {@code Job}, with the hosts in place, and runs it.
 */
public final class Submission {
  private final JobConf conf;

  /** Without what holds only while the job runs, such as its borrowed file systems. */
  private final JobConf given;

  private final List<Source> sources;
  private final Scratch scratch;
  private final Optional<String> onStock;
  private final OptionalInt localThreads;

  /**
   * Takes the configuration over.
   *
   * @param conf as a driver would set it, with {@link TaskSettings} and {@link StockStages} added
   * @param jobsAtOnce how many jobs share this process's heap
   */
  public Submission(JobConf conf, List<Source> sources, Scratch scratch, int jobsAtOnce)
      throws IOException {
    this.conf = conf;
    given = new JobConf(conf);
    this.sources = sources;
    this.scratch = scratch;
    onStock =
        StockStages.has(conf, Stage.JOB)
            ? StockStages.of(conf).lineFor(Stage.JOB)
            : Optional.empty();
    boolean isLocal = TaskSettings.isLocal(conf);
    if (isLocal && onStock.isPresent()) {
      LocalResources.runTasksSingly(conf);
    }
    localThreads =
        isLocal
            ? OptionalInt.of(LocalResources.configure(conf, scratch, jobsAtOnce))
            : OptionalInt.empty();
  }

  /** The line that says why, if the job is to run on stock Hadoop. */
  public Optional<String> onStock() {
    return onStock;
  }

  /** How many tasks will run at once in this process, or empty on a cluster. */
  public OptionalInt localThreads() {
    return localThreads;
  }

  /**
   * Returns once the job has succeeded. Interrupting the thread kills it.
   *
   * @param plainSplits no block mapper's file is to be split
   */
  public JobResult run(
      String name, int round, boolean plainSplits, Shipment shipment, JobListener listener)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    String label = JobResult.label(name, round);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    RunningJob running;
    try {
      List<TaskSplit> splits = List.of();
      if (onStock.isPresent()) {
        TaskClasses.useOwn(conf);
        if (plainSplits) {
          conf.setLong(FileInputFormat.SPLIT_MINSIZE, Long.MAX_VALUE);
        }
      } else {
        Room room =
            localThreads.isPresent()
                ? new Room(localThreads.getAsInt(), false)
                : Room.onCluster(conf);
        splits = new Splits(sources, conf).forRun(room, plainSplits);
        Tuning.settle(conf, StockStages.of(conf).without(Stage.JOB), localThreads.isPresent());
        TaskClasses.useHosts(conf);
      }
      running =
          localThreads.isPresent()
              ? runHere(splits, label, listener)
              : runOnCluster(splits, shipment, label, listener);
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      throw TaskFailure.of(e, "submitting it", "");
    }
    double seconds = Math.round((System.nanoTime() - start) / 1e6) / 1e3;
    return new JobResult(
        name, round, running.id(), false, seconds, running.counters(), reducerRecords());
  }

  private RunningJob runHere(List<TaskSplit> splits, String label, JobListener listener)
      throws IOException, InterruptedException, ClassNotFoundException {
    SideFiles sideFiles = SideFiles.link(conf, scratch);
    if (onStock.isPresent()) {
      TaskSettings.restore(conf);
    }
    LocalTasks tasks = LocalTasks.watch(conf);
    HdfsClients clients = HdfsClients.lendTo(conf);
    try (sideFiles;
        tasks;
        clients;
        Job job = Job.getInstance(conf)) {
      HostedInputFormat.submit(job, splits);
      return new RunningJob(job, Optional.of(tasks))
          .await(label, Source.bytesOf(sources), listener);
    }
  }

  private RunningJob runOnCluster(
      List<TaskSplit> splits, Shipment shipment, String label, JobListener listener)
      throws IOException, InterruptedException {
    // Tasks write there whatever the output format is.
    TokenCache.obtainTokensForNamenodes(
        conf.getCredentials(), new Path[] {TaskSettings.folder(conf).root()}, conf);
    ContainerResources.configure(conf, splits.size());
    Closeable copies = shipment.addTo(conf);
    if (onStock.isPresent()) {
      TaskClasses.putShippedOnClassPath(conf);
    }
    RunningJob.limitTimeToKill(conf);
    try (copies;
        Job job = Job.getInstance(conf)) {
      RunningJob.submitToCluster(job, splits);
      return new RunningJob(job, Optional.empty()).await(label, Source.bytesOf(sources), listener);
    }
  }

  private List<Long> reducerRecords() throws IOException {
    List<Long> records = new ArrayList<>();
    Path folder = TaskSettings.folder(given).loads();
    for (FileStatus file : JobFolder.list(folder, given)) {
      try (FSDataInputStream in = folder.getFileSystem(given).open(file.getPath())) {
        records.add(in.readLong());
      }
    }
    return records;
  }
}
