package io.mrspec.launcher.trial.preview;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.trial.sample.Effort;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.trial.sample.SampleChain;
import io.mrspec.launcher.trial.sample.Supervisor;
import io.mrspec.launcher.usercode.TaskFailure;
import io.mrspec.launcher.usercode.guard.StoppedException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Walks a plan's jobs on a sample, and says what each stage holds. It writes no file of the user's.
 */
public final class Preview implements SampleChain.Visitor {
  private static final Duration TIME = Duration.ofSeconds(20);

  /**
   * What a preview came to.
   *
   * @param failures of classes that were given just what a run would give them
   */
  public record Page(List<String> lines, List<String> failures) {}

  private final int rows;

  // The sample's thread may outlive the preview, and go on adding to these.
  private final List<String> lines = Collections.synchronizedList(new ArrayList<>());
  private final List<String> failures = Collections.synchronizedList(new ArrayList<>());

  private Preview(int rows) {
    this.rows = rows;
  }

  /** Shows at most so many rows of each stage. */
  public static Page of(Plan plan, int rows) throws IOException, InterruptedException {
    if (!plan.hasInput()) {
      throw new SpecException("there is no input: give -i PATH, or 'input' in the spec");
    }
    Preview preview = new Preview(rows);
    try (Scratch scratch = Scratch.create()) {
      Supervisor supervisor = new Supervisor(scratch, TIME);
      SampleChain chain = new SampleChain(plan, supervisor, Effort.PATIENT);
      if (!supervisor.finishes(() -> chain.walk(preview))) {
        preview.fail(chain.current(), "it gave no answer in " + TIME.toSeconds() + " seconds");
      }
    }
    return new Page(List.copyOf(preview.lines), List.copyOf(preview.failures));
  }

  @Override
  public boolean visit(JobSample sample) throws IOException, InterruptedException {
    PlannedJob job = sample.job();
    boolean isAll =
        sample.hasWholeInput() && (sample.isWhole() || sample.mapping().failure().isPresent());
    title(
        job,
        (isAll ? "all of its input" : "a sample of its input, so its totals are partial")
            + (job.entry().repeat().isPresent() ? ", in its first round" : ""));
    sample
        .mapping()
        .badRecord()
        .ifPresent(bad -> note("passed over a bad record: " + bad.place() + ": " + bad.reason()));
    Optional<String> fault;
    try {
      fault = new Stages(sample, rows, lines::add).show();
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      if (StoppedException.in(e).isPresent() || e instanceof InterruptedException) {
        lines.add("");
        note("the rest was not tried: " + SampleChain.reasonFor(e));
        return false;
      }
      fail(job, TaskFailure.of(e, "sorting and grouping the keys", "").explanation());
      return false;
    }
    if (fault.isPresent() && isAll) {
      fail(job, fault.get());
      return false;
    }
    fault.ifPresent(why -> note("on this sample: " + why));
    return true;
  }

  @Override
  public void passOver(PlannedJob job, String reason) {
    title(job, "not tried");
    note(reason);
  }

  private void title(PlannedJob job, String about) {
    if (!lines.isEmpty()) {
      lines.add("");
    }
    lines.add("job " + job.name() + ": " + about);
  }

  private void note(String text) {
    text.lines()
        .forEach(
            line ->
                org.apache.commons.text.WordUtils.wrap(Shown.escaped(line), Table.WIDTH - 2)
                    .lines()
                    .forEach(part -> lines.add("  " + part)));
  }

  private void fail(PlannedJob job, String why) {
    failures.add("job '" + job.name() + "': " + why);
  }
}
