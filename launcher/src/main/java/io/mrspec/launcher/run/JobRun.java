package io.mrspec.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.spec.RepeatSpec;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.OutputSeparator;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.prepare.Round;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.runtime.task.SplitLines;
import io.mrspec.launcher.runtime.task.TaskNote;
import io.mrspec.launcher.submit.Submission;
import io.mrspec.launcher.trial.sample.KeyRanges;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Takes one job of the plan through its rounds, reusing those that an earlier run finished. */
final class JobRun implements Callable<String> {
  private final Plan plan;
  private final PlannedJob job;
  private final RunContext context;

  JobRun(Plan plan, PlannedJob job, RunContext context) {
    this.plan = plan;
    this.job = job;
    this.context = context;
  }

  @Override
  public String call() throws IOException, InterruptedException {
    // A run of one job has nothing to resume, so it is spared the hashing.
    boolean resumable = plan.jobs().size() > 1 || job.entry().repeat().isPresent();
    List<String> before =
        job.waitsFor().stream().map(name -> context.last(name).result().id()).toList();
    Optional<String> fingerprint =
        resumable ? Optional.of(Fingerprint.of(plan, job, before)) : Optional.empty();
    Iterator<FinishedJob> reusable =
        fingerprint.isPresent()
            ? context.checkpoints().reusable(job.name(), fingerprint.get()).iterator()
            : Collections.emptyIterator();
    for (Round round = Round.FIRST; ; ) {
      boolean reuses = reusable.hasNext();
      FinishedJob finished = reuses ? reusable.next() : run(round);
      accept(finished);
      boolean isLast = isLast(round.number(), finished.result());
      if (!reuses && fingerprint.isPresent()) {
        context.checkpoints().save(finished, fingerprint.get());
      }
      if (round.before().isPresent()) {
        context.checkpoints().deleteData(round.before().get());
      }
      if (isLast) {
        return job.name();
      }
      round = round.next(finished.folder());
    }
  }

  private FinishedJob run(Round round) throws IOException, InterruptedException {
    int number = job.entry().repeat().isPresent() ? round.number() : 0;
    // One file with records of several lines may be alone. After a second, all are read whole.
    List<String> whole = new ArrayList<>();
    while (true) {
      boolean plainSplits = whole.size() > 1;
      JobFolder folder = context.checkpoints().newFolder();
      try {
        PreparedJob prepared = PreparedJob.of(plan, job, round, context, folder);
        whole.forEach(file -> TaskSettings.setReadWhole(prepared.conf(), file));
        JobResult result = submit(prepared, number, plainSplits);
        SplitLines.settle(folder, plan.conf());
        return new FinishedJob(result, folder);
      } catch (IOException e) {
        TaskFailure failure = TaskFailure.of(e, "submitting it", "");
        if (plainSplits || !failure.needsPlainSplits()) {
          throw new RunFailedException(
              "job '" + JobResult.label(job.name(), number) + "' failed: " + failure.explanation(),
              e);
        }
        whole.add(failure.wholeFile());
      }
    }
  }

  private JobResult submit(PreparedJob prepared, int round, boolean plainSplits)
      throws IOException, InterruptedException {
    JobConf conf = prepared.conf();
    if (!conf.getRaw(FileOutputFormat.OUTDIR).equals(conf.get(FileOutputFormat.OUTDIR))) {
      throw new BadInputException(
          "Hadoop would expand the ${...} in the output's path; choose another folder");
    }
    TaskSettings.setBadRecordAllowance(
        conf, Math.max(0, plan.request().maxBadRecords() - context.badRecords()));
    OutputSeparator.applyTo(prepared.planned(), conf);
    Submission submission =
        new Submission(conf, prepared.inputs(), context.scratch(), context.jobsAtOnce());
    new KeyRanges(prepared, context::note)
        .settle(plan, submission.localThreads(), context.keySamples(), context.scratch());
    submission.onStock().ifPresent(why -> context.note("job '" + job.name() + "': " + why));
    return submission.run(job.name(), round, plainSplits, context.shipment(), context.listener());
  }

  private void accept(FinishedJob finished) throws IOException {
    JobResult result = finished.result();
    boolean foundRecords =
        result.counter(TaskCounter.MAP_OUTPUT_RECORDS)
                + result.counter(TaskSettings.COUNTER_GROUP, TaskSettings.MISSING_VALUES)
            > 0;
    for (TaskNote note : TaskNote.read(finished.folder(), plan.conf())) {
      if (!note.failsIfNoRecords()) {
        context.note(note.message());
      } else if (!foundRecords) {
        throw new RunFailedException(
            "job '" + result.label() + "' failed: " + note.message(), null);
      }
    }
    context.add(finished);
    refuseTooManyBadRecords(finished);
    context.listener().finished(result);
  }

  /** Each task knows only its own share. */
  private void refuseTooManyBadRecords(FinishedJob finished) throws IOException {
    long count = context.badRecords();
    List<FileStatus> files =
        count > plan.request().maxBadRecords()
            ? JobFolder.list(finished.folder().rejected(), plan.conf())
            : List.of();
    if (files.isEmpty()) {
      return;
    }
    try (var lines =
        new java.io.BufferedReader(
            new java.io.InputStreamReader(
                context.output().fileSystem().open(files.get(0).getPath()), UTF_8))) {
      String[] cells = lines.readLine().split("\t", 4);
      String example =
          new BadRecord(cells[0], Long.parseLong(cells[1]), cells[2], cells[3])
              .toException()
              .getMessage();
      throw new RunFailedException(
          "job '"
              + finished.result().label()
              + "' failed: the run has "
              + count
              + " bad records, but --max-bad-records allows "
              + plan.request().maxBadRecords()
              + ". One of them:\n"
              + example,
          null);
    }
  }

  private boolean isLast(int round, JobResult result) {
    RepeatSpec repeat = job.entry().repeat().orElse(null);
    if (repeat == null || repeat.until().isEmpty()) {
      return repeat == null || round == repeat.max();
    }
    RepeatSpec.Until until = repeat.until().get();
    if (round == 1 && !RunContext.has(result, until.counter())) {
      throw RunContext.noSuchCounter(result, until.counter(), until.at());
    }
    long value = result.counter(until.counter().group(), until.counter().name());
    if (value >= until.below() && round == repeat.max()) {
      throw new RunFailedException(
          repeat.at()
              + ": job '"
              + job.name()
              + "' has not settled after "
              + round
              + " rounds: "
              + until.counter()
              + " is "
              + value
              + ", not below "
              + until.below()
              + "; raise 'max'",
          null);
    }
    return value < until.below();
  }
}
