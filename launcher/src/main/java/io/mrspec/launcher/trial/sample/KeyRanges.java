package io.mrspec.launcher.trial.sample;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.SplitPoints;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.usercode.guard.StoppedException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Settles how many reducers a job has, and which keys each gets. In doubt, one gets them all. */
public final class KeyRanges {
  /** Below this much input, a second reducer costs more than it saves. */
  private static final long LOCAL_BYTES_PER_REDUCER = 4 << 20;

  private static final long LOCAL_BYTES_PER_TURN = 100 << 20;
  private static final long CLUSTER_BYTES_PER_REDUCER = 512 << 20;
  private static final int MAX_AUTO_REDUCERS = 999;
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
   * @param localThreads how many tasks run at once in this process, or empty on a cluster
   */
  public void settle(Plan plan, OptionalInt localThreads, KeySamples samples, Scratch scratch)
      throws IOException, InterruptedException {
    int wanted = job.planned().reducers().orElse(best(localThreads));
    Optional<String> doubt =
        isAuto && wanted > 1 ? CarriedState.in(plan, job.planned()) : Optional.empty();
    doubt.ifPresent(this::fallToOne);
    int count = doubt.isPresent() ? 1 : wanted;
    job.conf().setNumReduceTasks(count);
    if (job.planned().usesRanges() && count > 1) {
      // The sample grows with the reducers that run at once: ranges that take turns need not be
      // even.
      int even = Math.max(Math.min(count, localThreads.orElse(count)), count / MOST_TURNS);
      SplitPoints points = find(count, even, samples, scratch);
      points.writeTo(job.conf());
      job.conf().setNumReduceTasks(isAuto ? points.keys().size() + 1 : count);
    }
  }

  /**
   * Locally one for each thread; or for a large shuffle several, so that its files are freed as the
   * output grows.
   */
  private int best(OptionalInt localThreads) {
    long bytes = job.inputBytes();
    if (localThreads.isEmpty()) {
      return (int) Math.min(1 + bytes / CLUSTER_BYTES_PER_REDUCER, MAX_AUTO_REDUCERS);
    }
    int threads = localThreads.getAsInt();
    long turns =
        job.planned().part(Role.COMBINER).isPresent()
            ? 1
            : Math.min(Tuning.MAX_REDUCERS_IN_TURNS, bytes / LOCAL_BYTES_PER_TURN) / threads;
    return (int) Math.min(1 + bytes / LOCAL_BYTES_PER_REDUCER, threads * Math.max(1, turns));
  }

  private SplitPoints find(int ranges, int evenRanges, KeySamples samples, Scratch scratch)
      throws IOException, InterruptedException {
    if (job.planned().entry().checks().isStatic()) {
      return fallToOne(
          job.planned().runsCommands()
              ? "a run tries no command on a sample"
              : "'checks: static' allows no sample of its keys");
    }
    Supervisor supervisor = new Supervisor(scratch, TIME);
    AtomicReference<KeyCuts> found = new AtomicReference<>();
    PreparedJob copy = job.copy();
    Supervisor.Work work =
        () -> {
          List<byte[]> keys = samples.of(copy, evenRanges, supervisor);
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
