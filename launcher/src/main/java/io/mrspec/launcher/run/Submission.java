package io.mrspec.launcher.run;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Site;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.runtime.task.HdfsClients;
import io.mrspec.launcher.runtime.task.HostedInputFormat;
import io.mrspec.launcher.runtime.task.LocalTasks;
import io.mrspec.launcher.runtime.task.TaskSplit;
import io.mrspec.launcher.submit.PreparedJob;
import io.mrspec.launcher.submit.SideFiles;
import io.mrspec.launcher.submit.Splits;
import io.mrspec.launcher.trial.sample.KeyRanges;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Turns a prepared job into a real Hadoop {@code Job}, with the wrappers in place, and runs it. */
final class Submission {
  /** Below this much input, a second reducer costs more than it saves. */
  private static final long LOCAL_BYTES_PER_REDUCER = 4 << 20;

  private static final long LOCAL_BYTES_PER_TURN = 100 << 20;
  private static final long CLUSTER_BYTES_PER_REDUCER = 512 << 20;
  private static final int MAX_AUTO_REDUCERS = 999;

  private final Plan plan;
  private final PreparedJob prepared;
  private final int round;
  private final RunContext context;

  /** The line that says why, if the job is to run on stock Hadoop. */
  private final Optional<String> onStock;

  Submission(Plan plan, PreparedJob prepared, int round, RunContext context) {
    this.plan = plan;
    this.prepared = prepared;
    this.round = round;
    this.context = context;
    onStock = plan.stockStages(prepared.planned(), prepared.conf()).lineFor(Stage.JOB);
  }

  JobResult run(boolean plainSplits) throws IOException, InterruptedException {
    long start = System.nanoTime();
    JobConf conf = prepared.conf();
    boolean local = Site.isLocal(conf);
    if (local && onStock.isPresent()) {
      LocalResources.runTasksSingly(conf);
    }
    OptionalInt threads =
        local
            ? OptionalInt.of(
                LocalResources.configure(conf, context.scratch(), context.jobsAtOnce()))
            : OptionalInt.empty();
    refuseExpandedOutput(conf);
    divideKeys(threads);
    TaskSettings.setBadRecordAllowance(
        conf, Math.max(0, plan.request().maxBadRecords() - context.badRecords()));
    String label = JobResult.label(prepared.planned().name(), round);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    RunningJob running;
    try {
      List<TaskSplit> splits = List.of();
      if (onStock.isPresent()) {
        context.note("job '" + prepared.planned().name() + "': " + onStock.get());
        TaskClasses.useOwn(conf);
      } else {
        splits = new Splits(prepared, conf).forRun(threads, plainSplits);
        Tuning.settle(conf, StockStages.of(conf).without(Stage.JOB), local);
        TaskClasses.useHosts(conf);
      }
      running = local ? runHere(conf, splits, label) : runOnCluster(conf, splits, label);
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      throw TaskFailure.of(e, "submitting it", "");
    }
    double seconds = Math.round((System.nanoTime() - start) / 1e6) / 1e3;
    return new JobResult(
        prepared.planned().name(),
        round,
        running.id(),
        false,
        seconds,
        running.counters(),
        reducerRecords());
  }

  private RunningJob runHere(JobConf conf, List<TaskSplit> splits, String label)
      throws IOException, InterruptedException, ClassNotFoundException {
    SideFiles sideFiles = SideFiles.link(prepared, conf, context.scratch());
    if (onStock.isPresent()) {
      TaskSettings.restore(conf);
    }
    LocalTasks tasks = LocalTasks.watch(conf);
    HdfsClients clients = HdfsClients.lendTo(conf);
    try (sideFiles;
        tasks;
        clients) {
      return submit(conf, splits, label, Optional.of(tasks));
    }
  }

  private RunningJob runOnCluster(JobConf conf, List<TaskSplit> splits, String label)
      throws IOException, InterruptedException, ClassNotFoundException {
    context.shipment().addTo(conf, prepared);
    if (onStock.isPresent()) {
      TaskClasses.putShippedOnClassPath(conf);
    }
    RunningJob.limitTimeToKill(conf);
    return submit(conf, splits, label, Optional.empty());
  }

  private RunningJob submit(
      JobConf conf, List<TaskSplit> splits, String label, Optional<LocalTasks> tasks)
      throws IOException, InterruptedException, ClassNotFoundException {
    try (Job job = Job.getInstance(conf)) {
      if (tasks.isPresent()) {
        HostedInputFormat.submit(job, splits);
      } else {
        RunningJob.submitToCluster(job, splits);
      }
      RunningJob running = new RunningJob(job, tasks);
      running.await(label, prepared.inputBytes(), context.listener());
      return running;
    }
  }

  private void divideKeys(OptionalInt threads) throws IOException, InterruptedException {
    PlannedJob job = prepared.planned();
    int count =
        job.reducers()
            .orElse(threads.isPresent() ? localReducers(threads.getAsInt()) : clusterReducers());
    new KeyRanges(prepared, context::note)
        .settle(plan, count, Math.min(count, threads.orElse(count)), context.scratch());
  }

  /**
   * One for each thread; or for a large shuffle several, so that its files are freed as the output
   * grows.
   */
  private int localReducers(int threads) {
    long bytes = prepared.inputBytes();
    long turns =
        prepared.planned().part(Role.COMBINER).isPresent()
            ? 1
            : Math.min(
                Tuning.MAX_REDUCERS_IN_TURNS / threads, bytes / LOCAL_BYTES_PER_TURN / threads);
    return (int) Math.min(1 + bytes / LOCAL_BYTES_PER_REDUCER, threads * Math.max(1, turns));
  }

  private int clusterReducers() {
    return (int) Math.min(1 + prepared.inputBytes() / CLUSTER_BYTES_PER_REDUCER, MAX_AUTO_REDUCERS);
  }

  private static void refuseExpandedOutput(JobConf conf) throws BadInputException {
    if (!conf.getRaw(FileOutputFormat.OUTDIR).equals(conf.get(FileOutputFormat.OUTDIR))) {
      throw new BadInputException(
          "Hadoop would expand the ${...} in the output's path; choose another folder");
    }
  }

  private List<Long> reducerRecords() throws IOException {
    List<Long> records = new ArrayList<>();
    for (FileStatus file : JobFolder.list(prepared.folder().loads(), plan.conf())) {
      try (FSDataInputStream in = context.output().fileSystem().open(file.getPath())) {
        records.add(in.readLong());
      }
    }
    return records;
  }
}
