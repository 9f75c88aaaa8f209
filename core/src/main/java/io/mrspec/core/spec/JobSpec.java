package io.mrspec.core.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pipeline as its file describes it, with parameters filled in. {@code SpecReader} makes one.
 * Paths and the names of parts are still as typed.
 *
 * @param params its own, and then those of the pipelines that it uses, with their values as
 *     defaults
 * @param conf Hadoop settings for every job
 * @param jobs with those of the pipelines that it uses
 */
public record JobSpec(
    String name,
    String description,
    List<Located<String>> input,
    Optional<Located<String>> output,
    List<Parameter> params,
    Map<String, Template> conf,
    List<JobEntry> jobs,
    List<SpecTest> tests,
    Location at) {
  public JobSpec {
    input = List.copyOf(input);
    params = List.copyOf(params);
    conf = Collections.unmodifiableMap(new LinkedHashMap<>(conf));
    jobs = List.copyOf(jobs);
    tests = List.copyOf(tests);
  }

  /** A spec that is nothing but its jobs. */
  public static JobSpec of(String name, List<JobEntry> jobs, Location at) {
    return new JobSpec(
        name, "", List.of(), Optional.empty(), List.of(), Map.of(), jobs, List.of(), at);
  }
}
