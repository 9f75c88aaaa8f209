package io.mrspec.launcher.plan;

import io.mrspec.core.output.OneFile;
import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problems;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** The one published job, where its result is rows and the output's name asks for one file. */
public record ResultFile(PlannedJob job, OneFile kind) {
  private static final Pattern OTHER_FILE =
      Pattern.compile("(?is).*\\.(txt|json|ndjson|xlsx?|avro|orc|gz|zst|bz2|xz|lz4|zip)");

  static Optional<ResultFile> of(Plan plan) {
    Optional<OneFile> named = namedBy(plan);
    if (named.isEmpty() && !plan.printsResult()) {
      return Optional.empty();
    }
    List<PlannedJob> published = plan.published();
    if (published.size() != 1 || !published.get(0).writesTable()) {
      return Optional.empty();
    }
    PlannedJob job = published.get(0);
    return Optional.of(
        new ResultFile(
            job, named.orElseGet(() -> new OneFile(TableOutputFormat.formatOf(job.conf()), ""))));
  }

  /** Why an output that is named like a file will be a folder, if it is. */
  static Optional<String> whyAFolder(Plan plan) {
    if (namedBy(plan).isPresent()) {
      return of(plan).isPresent()
          ? Optional.empty()
          : Optional.of(
              "only a single result of rows can be one file; for a file, end a spec with the job {use: select}");
    }
    return plan.request()
        .outputOf(plan.spec())
        .filter(typed -> OTHER_FILE.matcher(typed.value()).matches())
        .filter(typed -> plan.published().stream().allMatch(PlannedJob::writesTable))
        .map(typed -> "the name of one file must end in .csv, .tsv, .jsonl or .parquet");
  }

  private static Optional<OneFile> namedBy(Plan plan) {
    return plan.output()
        .flatMap(output -> OneFile.named(output.getName()))
        .filter(kind -> !plan.request().outputOf(plan.spec()).orElseThrow().value().endsWith("/"));
  }

  /** Refuses a run, sound in all else, whose tables or whose one file can't be written. */
  static void check(Plan plan, Problems problems) {
    Optional<ResultFile> file = of(plan);
    for (PlannedJob job : plan.jobs()) {
      if (plan.needsFiles(job)) {
        Configuration conf = job.conf();
        if (job.writesTable()) {
          conf = new Configuration(conf);
          if (file.isPresent()) {
            file.get().applyTo(job, conf);
          }
          try {
            TableOutputFormat.check(conf);
          } catch (IllegalArgumentException e) {
            problems.add(job.part(Role.OUTPUT_FORMAT).orElseThrow().at(), "" + e.getMessage());
          }
        }
        OutputSeparator.objection(job, conf)
            .ifPresent(why -> problems.add(Location.COMMAND, "job '" + job.name() + "': " + why));
      }
    }
    if (file.isPresent() && !plan.printsResult() && plan.request().has(Request.Flag.KEEP)) {
      problems.add(
          Location.COMMAND, "--keep needs a folder for the jobs' results, but -o is a file");
    }
    if (file.isPresent() && plan.filesAreRead(file.get().job)) {
      problems.add(
          Location.COMMAND,
          "another job reads the files of job '%s', so they can't be written as one; name a folder with -o"
              .formatted(file.get().job.name()));
    }
  }

  /** Has a job write the file's pieces, if it is the one. */
  public void applyTo(PlannedJob any, Configuration conf) {
    if (any.name().equals(job.name())) {
      kind.applyTo(conf);
    }
  }
}
