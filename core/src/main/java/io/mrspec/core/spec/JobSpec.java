package io.mrspec.core.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pipeline as its file describes it, with parameters filled in. {@code SpecReader} makes one.
 * Paths and the names of parts are still as typed.
 *
 * @param arguments the values of its parameters, and of those of the pipelines that it uses
 * @param conf Hadoop settings for every job
 * @param jobs with those of the pipelines that it uses
 */
public record JobSpec(
    String name,
    String description,
    List<Located<String>> input,
    Optional<Located<String>> output,
    List<Argument> arguments,
    Map<String, Template> conf,
    List<JobEntry> jobs,
    List<SpecTest> tests,
    Location at) {
  public JobSpec {
    input = List.copyOf(input);
    arguments = List.copyOf(arguments);
    conf = Collections.unmodifiableMap(new LinkedHashMap<>(conf));
    jobs = List.copyOf(jobs);
    tests = List.copyOf(tests);
  }

  /** All its settings, and all the options of its parts, each under its name. */
  public Stream<Map.Entry<String, Template>> namedValues() {
    return Stream.concat(conf.entrySet().stream(), jobs.stream().flatMap(JobEntry::namedValues));
  }

  /** The paths that it names as its input, its output or those of its jobs. */
  public Stream<String> paths() {
    Stream<String> sideFiles =
        jobs.stream()
            .flatMap(job -> job.files().stream())
            .flatMap(
                file ->
                    file instanceof SideFileSpec.FromPath stored
                        ? Stream.of(stored.path())
                        : Stream.empty());
    return Stream.concat(
        Stream.concat(
                Stream.concat(input.stream(), output.stream()),
                sources().flatMap(source -> source.input().stream()))
            .map(Located::value),
        sideFiles);
  }

  public Stream<SourceSpec> sources() {
    return jobs.stream().flatMap(job -> job.sources().stream());
  }

  /** A spec that is nothing but its jobs. */
  public static JobSpec of(String name, List<JobEntry> jobs, Location at) {
    return new JobSpec(
        name, "", List.of(), Optional.empty(), List.of(), Map.of(), jobs, List.of(), at);
  }
}
