package io.mrspec.launcher.run;

import io.mrspec.core.spec.Problem;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.report.RunTotals;
import io.mrspec.launcher.run.output.OutputFile;
import io.mrspec.launcher.run.output.OutputFolder;
import io.mrspec.launcher.run.output.ReadFiles;
import io.mrspec.launcher.run.output.RunOutput;
import io.mrspec.launcher.runtime.engine.CounterLimits;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.trial.check.Checks;
import io.mrspec.launcher.trial.sample.KeySamples;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Runs a plan's jobs, each once those that it waits for have succeeded, and publishes the result.
 */
public final class PipelineRun {
  private static final int MAX_JOBS_AT_ONCE = 4;
  private static final int STOP_SECONDS = 6;

  private final Plan plan;
  private final RunContext context;

  private PipelineRun(Plan plan, RunContext context) {
    this.plan = plan;
    this.context = context;
  }

  /** Makes the page that is published with a result, whose files are in a folder. */
  public interface Page {
    String render(Plan plan, RunResult run, Secrets secrets, FileSystem fs, Path result);
  }

  /**
   * Checks the plan and runs it. Interrupting the thread kills the running jobs.
   *
   * @param record has {@linkplain RunRecord#read read} the plan's spec, and hears how the run goes
   * @throws SpecException if no job could start
   * @throws RunFailedException if one failed
   */
  public static RunResult run(
      Plan plan, RunListener listener, Page page, RunRecord record, Pipes pipes)
      throws InterruptedException {
    plan.jobs().forEach(job -> CounterLimits.raiseTo(job.conf()));
    try (Scratch scratch = Scratch.create();
        RunOutput output = claimOutput(plan, listener)) {
      List<String> warnings =
          new ArrayList<>(plan.warnings().stream().map(Problem::toString).toList());
      KeySamples keys = new KeySamples();
      warnings.addAll(Checks.beforeRun(plan, scratch, keys::learnFrom));
      if (!warnings.isEmpty()) {
        warnings.replaceAll(Secrets.of(plan)::mask);
      }
      warnings.forEach(listener::warning);
      return new PipelineRun(
              plan, new RunContext(plan, output, scratch, listener, jobsAtOnce(plan), keys, record))
          .runAndPublish(warnings, page, pipes);
    } catch (SpecException e) {
      throw Secrets.of(plan).mask(e);
    } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
      throw new RunFailedException(
          Secrets.of(plan).mask(TaskFailure.of(e, "the run", "").explanation()), e);
    }
  }

  private static RunOutput claimOutput(Plan plan, RunListener listener)
      throws InterruptedException {
    Path output = plan.output().orElseThrow();
    boolean overwrite = plan.request().has(Request.Flag.OVERWRITE);
    boolean mayReject = plan.request().maxBadRecords().atMost() > 0;
    return plan.resultFile().isPresent() && !plan.printsResult()
        ? OutputFile.claim(output, overwrite, mayReject, filesRead(plan), listener::warning)
        : OutputFolder.claim(output, overwrite, filesRead(plan), listener::warning);
  }

  private RunResult runAndPublish(List<String> warnings, Page page, Pipes pipes)
      throws IOException, InterruptedException {
    Checkpoints checkpoints = context.checkpoints();
    try {
      runJobs();
      return publish(Publisher.of(plan, context, page, pipes), warnings);
    } catch (RunFailedException e) {
      String hint =
          !plan.printsResult() && checkpoints.anySaved()
              ? "\nThe finished jobs are kept: add --resume to reuse them."
              : "";
      throw new RunFailedException(Secrets.of(plan).mask(e.getMessage() + hint), e.getCause());
    } finally {
      context.output().tidyUp(checkpoints::deleteUnsaved);
    }
  }

  private RunResult publish(Publisher publisher, List<String> warnings)
      throws IOException, InterruptedException {
    RunResult result =
        new RunResult(
            plan.spec().name(),
            context.finished().inOrder().stream().map(FinishedJob::result).toList(),
            warnings,
            context.notes(),
            publisher.destination(),
            publisher.rejected(),
            new RunTotals(
                context.record().seconds(),
                InputRecords.of(plan, context.finished()).orElseThrow(),
                context.badRecords().count()));
    context.record().ranAll(result);
    publisher.publish(result);
    return result;
  }

  private void runJobs() throws IOException, InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(context.jobsAtOnce());
    CompletionService<String> running = new ExecutorCompletionService<>(threads);
    Set<String> started = new HashSet<>();
    Set<String> succeeded = new HashSet<>();
    try {
      while (succeeded.size() < plan.jobs().size()) {
        for (PlannedJob job : plan.jobs()) {
          if (succeeded.containsAll(job.waitsFor()) && started.add(job.name())) {
            var unused = running.submit(new JobRun(plan, job, context));
          }
        }
        succeeded.add(running.take().get());
      }
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw cause instanceof RunFailedException failure
          ? failure
          : new RunFailedException(TaskFailure.of(cause, "the run", "").explanation(), cause);
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    }
  }

  /** One for a chain. Jobs that may run side by side have to share the heap. */
  private static int jobsAtOnce(Plan plan) {
    int branches = 1;
    for (int index = 1; index < plan.jobs().size(); index++) {
      branches +=
          plan.jobs().get(index).waitsFor().contains(plan.jobs().get(index - 1).name()) ? 0 : 1;
    }
    return Math.min(MAX_JOBS_AT_ONCE, branches);
  }

  private static ReadFiles filesRead(Plan plan) {
    return new ReadFiles(plan.pathsRead(), plan.conf());
  }
}
