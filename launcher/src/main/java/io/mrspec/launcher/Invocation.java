package io.mrspec.launcher;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.check.CheckResult;
import io.mrspec.launcher.cli.report.HtmlReport;
import io.mrspec.launcher.cli.watch.Watch;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.plan.StandIns;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.PipelineRun;
import io.mrspec.launcher.run.Pipes;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.run.RunListener;
import io.mrspec.launcher.run.RunRecord;
import io.mrspec.launcher.spectest.SpecTests;
import io.mrspec.launcher.spectest.TestReport;
import io.mrspec.launcher.trial.check.Checks;
import io.mrspec.launcher.trial.check.Laws;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One use of a {@link Pipeline} under a watch, for that class and the launcher's own commands. */
public final class Invocation {
  private final Request request;
  private final RunListener listener;
  private final Watch watch;
  private final RunRecord record;

  Invocation(Request request, RunListener listener, Watch watch) {
    this.request = request;
    this.listener = listener;
    this.watch = watch;
    record = watch.record();
    record.asked(request.pipeline(), request.inputs());
    record.hide(Secrets.among(request.named()));
  }

  /** Closes the pipes. The caller opens and ends the watch. */
  public RunResult run(Pipes pipes) throws InterruptedException {
    try {
      Plan plan = plan(Planner.Purpose.RUN, pipes);
      watch.planned(plan);
      RunResult result =
          PipelineRun.run(plan, watch.besides(listener), HtmlReport::render, record, pipes);
      watch.succeeded(result);
      return result;
    } catch (SpecException | RunFailedException e) {
      // Whatever was waiting has failed in its own words.
      if (Thread.interrupted()) {
        throw (InterruptedException) new InterruptedException().initCause(e);
      }
      throw e;
    } finally {
      try {
        pipes.close();
      } catch (IOException e) {
        listener.warning("the copies of the run's pipes could not be deleted: " + e.getMessage());
      }
    }
  }

  public CheckResult check() throws InterruptedException {
    try (Pipes pipes = Pipes.ofSystem()) {
      return Checks.alone(plan(Planner.Purpose.CHECK, pipes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public TestReport test() throws InterruptedException {
    try {
      return SpecTests.run(request, record);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Plan plan(Planner.Purpose purpose, StandIns standIns) {
    try {
      Plan plan = Planner.plan(request, purpose, standIns, spec -> record.read(spec, request));
      Laws.requireKnown(plan.spec());
      return plan;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
