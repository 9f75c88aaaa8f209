package io.mrspec.launcher.trial.sample;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.record.SplitPoints;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.submit.PreparedJob;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.usercode.guard.StoppedException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.hadoop.mapred.JobConf;

/** Settles how many reducers a job has, and which keys each gets. In doubt, one gets them all. */
public final class KeyRanges {
  private static final int MOST_TURNS = 4;

  /** For a class that never returns. The sample itself ends sooner. */
  private static final Duration TIME = Duration.ofSeconds(30);

  private final PreparedJob job;
  private final boolean isAuto;
  private final Consumer<String> notes;

  /** A note's first line quotes no record. */
  public KeyRanges(PreparedJob job, Consumer<String> notes) {
    this.job = job;
    this.notes = notes;
    isAuto = job.planned().reducers().isEmpty();
  }

  /**
   * Sets the number of reducers, and any split points, in the job's configuration.
   *
   * @param wanted the job's own number, or the best for {@code auto}
   * @param atOnce how many reducers run at a time. The sample grows with this, since ranges that
   *     take turns need not be even.
   */
  public void settle(Plan plan, int wanted, int atOnce, Scratch scratch)
      throws IOException, InterruptedException {
    Optional<String> doubt =
        isAuto && wanted > 1 ? CarriedState.in(plan, job.planned()) : Optional.empty();
    doubt.ifPresent(this::fallToOne);
    int count = doubt.isPresent() ? 1 : wanted;
    job.conf().setNumReduceTasks(count);
    if (job.planned().usesRanges() && count > 1) {
      SplitPoints points = find(count, Math.max(atOnce, count / MOST_TURNS), scratch);
      points.writeTo(job.conf());
      job.conf().setNumReduceTasks(isAuto ? points.keys().size() + 1 : count);
    }
  }

  private SplitPoints find(int ranges, int evenRanges, Scratch scratch)
      throws IOException, InterruptedException {
    if (job.planned().entry().checks().isStatic()) {
      return fallToOne("'checks: static' allows no sample of its keys");
    }
    Supervisor supervisor = new Supervisor(scratch, TIME);
    AtomicReference<KeyCuts> found = new AtomicReference<>();
    // An input format leaves settings that belong to the splits it made, which are not the run's.
    PreparedJob copy =
        new PreparedJob(
            job.planned(), new JobConf(job.conf()), job.inputs(), job.sideFiles(), job.folder());
    Supervisor.Work work =
        () -> {
          List<byte[]> keys = KeySample.of(copy, evenRanges, supervisor);
          try (Sandbox sandbox = supervisor.open(copy)) {
            found.set(KeyCuts.of(keys, ranges, sandbox));
          }
        };
    try {
      if (!supervisor.finishes(work)) {
        return fallToOne("a sample of its keys ran out of time");
      }
    } catch (StoppedException stop) {
      return fallToOne("its classes were not tried on a sample: " + stop.reason());
    }
    KeyCuts cuts = requireNonNull(found.get());
    if (cuts.points().keys().isEmpty()) {
      return fallToOne("a sample showed no keys at which to cut its sort order");
    }
    return cuts.keepsOrder() || !isAuto
        ? cuts.points()
        : fallToOne("its partitioner's ranges do not follow its sort order");
  }

  private SplitPoints fallToOne(String why) {
    notes.accept(
        "job '"
            + job.planned().name()
            + (isAuto ? "': 'auto' falls to one reducer" : "': one reducer gets every record")
            + ", since "
            + why);
    return SplitPoints.NONE;
  }
}
