package io.mrspec.launcher.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.spec.JobSpec;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Problem;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.job.TaskSettings;
import java.io.File;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/**
 * A pipeline that is ready to be checked, explained or run.
 *
 * @param jobs each after all that it waits for
 * @param conf the configuration that every job started from; to be copied, never changed
 * @param classPath the user's jars and folders, which each task loads afresh
 * @param installed the launcher's own jars that tasks need, bundled plugins among them
 * @param ownFiles the spec and the user's code, which a run must never replace
 */
public record Plan(
    JobSpec spec,
    Request request,
    List<PlannedJob> jobs,
    Optional<Path> output,
    JobConf conf,
    List<File> classPath,
    List<File> installed,
    List<File> ownFiles,
    List<Problem> warnings) {

  public Plan {
    jobs = List.copyOf(jobs);
    classPath = List.copyOf(classPath);
    installed = List.copyOf(installed);
    ownFiles = List.copyOf(ownFiles);
    warnings = List.copyOf(warnings);
  }

  Plan withWarnings(List<Problem> all) {
    return new Plan(spec, request, jobs, output, conf, classPath, installed, ownFiles, all);
  }

  public boolean isLocal() {
    return TaskSettings.isLocal(conf);
  }

  public PlannedJob job(String name) {
    return jobs.stream().filter(job -> job.name().equals(name)).findFirst().orElseThrow();
  }

  /**
   * The folder under the output where a job's result goes: a name, or empty for the output itself.
   */
  public Optional<String> publishedAs(PlannedJob job) {
    boolean anyNamed = spec.jobs().stream().anyMatch(entry -> entry.publish().isPresent());
    boolean isLast = spec.jobs().get(spec.jobs().size() - 1).name().equals(job.name());
    return anyNamed || !isLast ? job.entry().publish().map(Located::value) : Optional.of("");
  }

  public List<PlannedJob> published() {
    return jobs.stream().filter(job -> publishedAs(job).isPresent()).toList();
  }

  /** Whether the result goes to standard output. Then {@link #output} is a temporary folder. */
  public boolean printsResult() {
    return request
        .outputOf(spec)
        .filter(typed -> PrintedResult.isMeantBy(typed.value()))
        .isPresent();
  }

  /** Empty unless the result is rows that are to be one file, or one stream. */
  public Optional<ResultFile> resultFile() {
    return ResultFile.of(this);
  }

  /** Whether any job, or a later round of this one, reads the job's typed records. */
  public boolean needsRecords(PlannedJob job) {
    return job.carriedSource().filter(PlannedSource::readsRecords).isPresent()
        || sources()
            .anyMatch(source -> source.readsRecords() && source.from().contains(job.name()));
  }

  /** Whether anything wants the files that the job's output format writes. */
  public boolean needsFiles(PlannedJob job) {
    return publishedAs(job).isPresent()
        || request.has(Request.Flag.KEEP)
        || (job.parts().containsKey(Role.OUTPUT_FORMAT) && !job.writesTable())
        || PartKeys.hasOwnCommitter(job.conf())
        || filesAreRead(job);
  }

  /** Whether a job reads those files, as its input or as a side file. */
  boolean filesAreRead(PlannedJob job) {
    return job.carriedSource().filter(source -> !source.readsRecords()).isPresent()
        || sources()
            .anyMatch(source -> !source.readsRecords() && source.from().contains(job.name()))
        || jobs.stream()
            .flatMap(reader -> reader.sideFiles().stream())
            .anyMatch(file -> file.isResultOf(job.name()));
  }

  /** The stages of the job that are left to Hadoop, given its configuration as it now stands. */
  public StockStages stockStages(PlannedJob job, JobConf jobConf) {
    StockStages stock = StockStages.of(jobConf);
    return needsHosts(job) ? stock.without(Stage.JOB) : stock;
  }

  /** Whether the job uses something that a driver could not ask of stock Hadoop. */
  boolean needsHosts(PlannedJob job) {
    return job.sources().size() > 1
        || job.allParts().anyMatch(part -> CommandLines.isOurs(part.type()))
        || job.sources().get(0).readsRecords()
        || BadRowException.standsForErrors(job.conf())
        || needsRecords(job)
        || (job.usesRanges() && PartKeys.mapsInOldApi(job.conf()))
        || !request.encoding().equals(UTF_8);
  }

  /** Its input's files and folders, its side files, its specs and its code. */
  public Set<Path> pathsRead() {
    Set<Path> paths = new LinkedHashSet<>();
    ownFiles.forEach(file -> paths.add(new Path("file", null, file.getPath())));
    for (InputFiles input : sources().flatMap(source -> source.files().stream()).toList()) {
      paths.addAll(input.roots());
      input.files().forEach(file -> paths.add(file.getPath()));
    }
    jobs.stream()
        .flatMap(job -> job.sideFiles().stream())
        .filter(SideFile.Stored.class::isInstance)
        .forEach(file -> paths.add(((SideFile.Stored) file).path()));
    return paths;
  }

  /** Whether every job has something to read. Only a run needs that. */
  public boolean hasInput() {
    return sources().noneMatch(PlannedSource::lacksInput);
  }

  private Stream<PlannedSource> sources() {
    return jobs.stream().flatMap(job -> job.sources().stream());
  }
}
