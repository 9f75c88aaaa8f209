package io.mrspec.launcher.run;

import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;

/** Tells a run that had no records at all. */
final class Emptiness {
  private Emptiness() {}

  /** What had none, if the input or the result did. */
  static Optional<String> of(Plan plan, RunResult run, List<String> dataFiles) {
    if (readNothing(plan, run)) {
      return Optional.of("the input");
    }
    List<PlannedJob> published = plan.published();
    // What MultipleOutputs writes is in no counter of records, and shows only as files.
    boolean wroteNothing =
        published.stream().allMatch(job -> run.job(job.name()).recordsOut() == 0)
            && dataFiles.stream()
                .allMatch(file -> published.stream().anyMatch(job -> isUsualFile(plan, job, file)));
    return wroteNothing ? Optional.of("the new result") : Optional.empty();
  }

  /** A job may write a header or a total of 0 though it reads nothing. */
  private static boolean readNothing(Plan plan, RunResult run) {
    boolean readsFiles =
        plan.jobs().stream()
            .flatMap(job -> job.sources().stream())
            .allMatch(source -> source.files().isPresent() || !source.from().isEmpty());
    return readsFiles
        && run.jobs().stream()
            .filter(job -> job.round() <= 1 && readsInput(plan, job))
            .allMatch(job -> job.counter(TaskCounter.MAP_INPUT_RECORDS) == 0);
  }

  private static boolean readsInput(Plan plan, JobResult job) {
    return plan.job(job.name()).sources().stream().anyMatch(source -> source.from().isEmpty());
  }

  /** A task makes this file whether or not it has records, and a codec or a format adds a frame. */
  private static boolean isUsualFile(Plan plan, PlannedJob job, String file) {
    String folder =
        plan.publishedAs(job).filter(name -> !name.isEmpty()).map(name -> name + "/").orElse("");
    return job.conf().get(LazyOutputFormat.OUTPUT_FORMAT) == null
        && file.startsWith(folder + JobFolder.baseName(job.conf()) + "-");
  }
}
