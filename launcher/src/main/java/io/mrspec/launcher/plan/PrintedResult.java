package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problems;
import java.util.Optional;

/** What a run must be for its result to go to standard output. */
final class PrintedResult {
  private PrintedResult() {}

  /** Whether an output, as it was typed, means standard output. */
  static boolean isMeantBy(String output) {
    return output.equals("-") || output.equals("/dev/stdout");
  }

  static void check(Plan plan, Problems problems) {
    if (plan.printsResult()) {
      objection(plan)
          .ifPresent(
              why ->
                  problems.add(
                      Location.COMMAND,
                      "-o - prints one result and keeps nothing, but "
                          + why
                          + "; name a folder with -o"));
    }
  }

  private static Optional<String> objection(Plan plan) {
    if (plan.request().has(Request.Flag.KEEP) || plan.request().has(Request.Flag.RESUME)) {
      return Optional.of("--keep and --resume need the jobs' own results");
    }
    if (plan.published().size() > 1) {
      return Optional.of("the spec publishes " + plan.published().size());
    }
    PlannedJob job = plan.published().get(0);
    if (!job.entry().namedOutputs().isEmpty()) {
      return Optional.of("job '" + job.name() + "' has named outputs");
    }
    return job.part(Role.OUTPUT_FORMAT)
        .filter(format -> format.type().getSimpleName().matches("(SequenceFile|MapFile|Avro).*"))
        .map(format -> "the files of " + format + " can't be laid end to end");
  }
}
