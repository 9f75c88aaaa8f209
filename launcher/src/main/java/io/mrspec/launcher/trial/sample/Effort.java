package io.mrspec.launcher.trial.sample;

import io.mrspec.core.parts.WriteRows;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.JobSchema;
import io.mrspec.core.row.RowMapper;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.plan.SpecLibrary;
import java.time.Duration;

/**
 * How much of a job's input is looked at.
 *
 * @param records the most that are kept of a job's map output
 * @param files the most that get a map task of their own, of each source
 * @param time the most work that a slow mapper may do for one source
 */
public record Effort(int windows, int bytesPerWindow, int records, int files, Duration time) {
  /** For classes that their authors have checked: only their options and settings are new. */
  private static final Effort LIGHT = new Effort(8, 1 << 9, 1 << 8, 4, Duration.ofSeconds(1));

  public static final Effort USUAL = thorough(Duration.ofMillis(1500));

  /** The usual sample, with more patience for a slow mapper. */
  public static final Effort PATIENT = thorough(Duration.ofSeconds(4));

  /** Whether a plan has none of the user's classes, and is an installed pipeline or table jobs. */
  public static boolean isInstalled(Plan plan) {
    return plan.classPath().isEmpty()
        && (!SpecLibrary.isFileName(plan.request().pipeline())
            || plan.jobs().stream().allMatch(Effort::isTableJob));
  }

  /**
   * Whether every job is one of a bundled pipeline, with nothing changed but its parameters. The
   * pipelines' own tests have held those to the laws.
   */
  public static boolean isProven(Plan plan) {
    return plan.classPath().isEmpty()
        && plan.request().cluster().isEmpty()
        && plan.jobs().stream()
            .allMatch(job -> job.entry().checks().isBundled() && job.settings().isEmpty());
  }

  private static boolean isTableJob(PlannedJob job) {
    return job.columns().isPresent()
        && job.sources().stream()
            .allMatch(source -> source.mapper().filter(Effort::isOfCore).isPresent())
        && job.parts().values().stream().allMatch(Effort::isOfCore);
  }

  private static boolean isOfCore(PlannedPart part) {
    return part.type().getName().startsWith("io.mrspec.core.");
  }

  /** That of the checks that a run starts with. */
  public static Effort beforeRun(Plan plan) {
    return isInstalled(plan) || plan.jobs().stream().allMatch(Effort::onlyDeclares) ? LIGHT : USUAL;
  }

  /** Whether the user's classes are row mappers, and all that the laws are about is ours. */
  private static boolean onlyDeclares(PlannedJob job) {
    return job.typeOf(Role.REDUCER) == WriteRows.class
        && !job.isMapOnly()
        && job.parts().values().stream().allMatch(Effort::isOfCore)
        && job.mapOutput().classes().noneMatch(Contents::isCustom)
        && job.sources().stream().allMatch(Effort::hasRowMapper)
        && !JobSchema.hasPluginAggregate(job.conf());
  }

  private static boolean hasRowMapper(PlannedSource source) {
    return source.readsBlocks() && source.hasMapper(RowMapper.class);
  }

  private static Effort thorough(Duration time) {
    return new Effort(64, 1 << 12, 1 << 13, 32, time);
  }
}
