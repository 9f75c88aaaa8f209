package io.mrspec.launcher.run;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.spec.RepeatSpec;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.BadRecordLimit;
import io.mrspec.launcher.plan.OutputSeparator;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Request;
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
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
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
    // A run of one job has nothing to resume, so it is spared the hashing, unless it may yet fail
    // for its share of bad records.
    boolean resumable =
        plan.jobs().size() > 1
            || job.entry().repeat().isPresent()
            || plan.request().maxBadRecords() instanceof BadRecordLimit.Share
            || context.checkpoints().hasEarlier();
    List<String> before =
        job.waitsFor().stream().map(name -> context.finished().last(name).result().id()).toList();
    Optional<Fingerprint> fingerprint =
        resumable ? Optional.of(Fingerprint.of(plan, job, before)) : Optional.empty();
    Iterator<FinishedJob> reusable = reusable(fingerprint).iterator();
    for (Round round = Round.FIRST; ; ) {
      boolean reuses = reusable.hasNext();
      FinishedJob finished = reuses ? reusable.next() : run(round);
      accept(finished);
      boolean isLast = isLast(round.number(), finished.result());
      if (!reuses && fingerprint.isPresent()) {
        context.checkpoints().save(finished, fingerprint.get(), context.record().secrets());
      }
      // Only now, so that a run with a higher limit can reuse the job.
      if (!context.badRecords().isEmpty()) {
        context.badRecords().requireWithinLimit(InputRecords.of(plan, context.finished()));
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

  /** Under {@code --resume}, a job that runs again says why. */
  private List<FinishedJob> reusable(Optional<Fingerprint> fingerprint) throws IOException {
    if (!plan.request().has(Request.Flag.RESUME)) {
      return List.of();
    }
    String start = "job '" + job.name() + "' is not reused: ";
    if (fingerprint.isEmpty() || !context.checkpoints().hasEarlier(job.name())) {
      context.listener().remark(start + "no failed run into this output has finished it");
      return List.of();
    }
    return context
        .checkpoints()
        .reusable(job.name(), fingerprint.get(), why -> context.listener().note(start + why));
  }

  private FinishedJob run(Round round) throws IOException, InterruptedException {
    int number = job.entry().repeat().isPresent() ? round.number() : 0;
    // One file with records of several lines may be alone. After a second, all are read whole.
    List<String> whole = new ArrayList<>();
    while (true) {
      boolean plainSplits = whole.size() > 1;
      JobFolder folder = context.checkpoints().newFolder();
      try {
        PreparedJob prepared = PreparedJob.of(plan, job, round, context.finished(), folder);
        whole.forEach(file -> TaskSettings.setReadWhole(prepared.conf(), file));
        JobResult result = submit(prepared, number, plainSplits);
        SplitLines.settle(folder, plan.conf());
        if (context.record().secrets().areAny()) {
          JobSecrets.maskIn(folder, context.record().secrets(), context.output(), plan.conf());
        }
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
    // It gets the whole limit, since its bad records may be those that other jobs have met.
    TaskSettings.setBadRecordAllowance(conf, plan.request().maxBadRecords().atMost());
    if (!plan.isLocal()) {
      JobSecrets.redactIn(conf, context.record().secrets());
    }
    if (job.isMapOnly()) {
      context.listener().mapsOnly(JobResult.label(job.name(), round));
    }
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
    context.listener().finished(result);
  }

  private boolean isLast(int round, JobResult result) {
    RepeatSpec repeat = job.entry().repeat().orElse(null);
    if (repeat == null || repeat.until().isEmpty()) {
      return repeat == null || round == repeat.max();
    }
    RepeatSpec.Until until = repeat.until().get();
    if (round == 1 && !FinishedJobs.has(result, until.counter())) {
      throw FinishedJobs.noSuchCounter(result, until.counter(), until.at());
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
