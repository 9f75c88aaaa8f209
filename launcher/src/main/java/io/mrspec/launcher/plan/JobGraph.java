package io.mrspec.launcher.plan;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.JobSpec;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SideFileSpec;
import io.mrspec.core.spec.SourceSpec;
import io.mrspec.core.spec.Spelling;
import io.mrspec.core.spec.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which jobs wait for which, and an order in which they can run. */
final class JobGraph {
  private final Map<String, JobEntry> jobs = new LinkedHashMap<>();

  private final Map<String, List<String>> waitsFor = new HashMap<>();
  private final JobSpec spec;
  private final Problems problems;

  /** Jobs that a misspelt reference most likely means. */
  private final Set<String> meant = new HashSet<>();

  JobGraph(JobSpec spec, Problems problems) {
    this.spec = spec;
    this.problems = problems;

    for (JobEntry job : spec.jobs()) {
      if (jobs.putIfAbsent(job.name(), job) != null) {
        problems.add(job.at(), "two jobs are named '" + job.name() + "'");
      }
    }
    jobs.values().forEach(job -> waitsFor.put(job.name(), references(job)));
    refuseUnusedJobs();
  }

  /**
   * Whether {@code -D NAME:KEY} is meant for a job: its own name, or that of a job that brought it.
   */
  boolean isMeantBy(String typed, String name) {
    return name.equals(typed) || (name.startsWith(typed + ".") && !jobs.containsKey(typed));
  }

  Set<String> names() {
    return jobs.keySet();
  }

  static List<String> reads(SourceSpec source) {
    return source.from().stream().map(Located::value).distinct().toList();
  }

  List<String> waitsFor(String job) {
    return waitsFor.getOrDefault(job, List.of());
  }

  /**
   * Each job after those it waits for, and else as the spec has them. Jobs in a cycle come last.
   */
  List<JobEntry> order() {
    Set<String> placed = new LinkedHashSet<>();
    for (int before = -1; placed.size() > before; ) {
      before = placed.size();
      names().stream()
          .filter(name -> placed.containsAll(waitsFor(name)))
          .forEachOrdered(placed::add);
    }
    names().stream()
        .filter(name -> !placed.contains(name))
        .findFirst()
        .ifPresent(stuck -> refuseCycle(stuck, placed));
    placed.addAll(names());
    return placed.stream().map(jobs::get).toList();
  }

  private void refuseCycle(String stuck, Set<String> placed) {
    List<String> path = new ArrayList<>();
    String job = stuck;
    while (!path.contains(job)) {
      path.add(job);
      job = waitsFor(job).stream().filter(name -> !placed.contains(name)).findFirst().orElseThrow();
    }
    String cycle = String.join(" -> ", path.subList(path.indexOf(job), path.size())) + " -> " + job;
    problems.add(
        requireNonNull(jobs.get(job)).at(),
        "these jobs wait for each other in a cycle: " + cycle + "; for a loop, use 'repeat'");
  }

  private List<String> references(JobEntry job) {
    List<Located<String>> references = new ArrayList<>();
    job.sources().forEach(source -> references.addAll(source.from()));
    for (SideFileSpec file : job.files()) {
      if (file instanceof SideFileSpec.FromJob result
          && !(result.job().equals(job.name()) && job.repeat().isPresent())) {
        references.add(new Located<>(result.job(), file.at()));
      }
    }
    Stream.concat(spec.conf().values().stream(), job.templates())
        .forEach(template -> addCounters(template, job, references));
    return references.stream().filter(this::exists).map(Located::value).distinct().toList();
  }

  private void addCounters(Template template, JobEntry job, List<Located<String>> references) {
    template
        .counters()
        .forEach(counter -> references.add(new Located<>(counter.job(), template.at())));
    boolean isShared = spec.conf().containsValue(template);
    if (template.pieces().stream().anyMatch(Template.Round.class::isInstance)
        && job.repeat().isEmpty()
        && !isShared) {
      problems.add(template.at(), "job '" + job.name() + "' uses ${round}, but has no 'repeat'");
    }
  }

  private boolean exists(Located<String> reference) {
    boolean exists = jobs.containsKey(reference.value());
    if (!exists) {
      Spelling.nearest(reference.value(), names()).ifPresent(meant::add);
      problems.add(
          reference.at(),
          "no job is named '"
              + reference.value()
              + "'"
              + Spelling.suggest(reference.value(), names()));
    }
    return exists;
  }

  private void refuseUnusedJobs() {
    Set<String> used =
        waitsFor.values().stream()
            .flatMap(List::stream)
            .collect(Collectors.toCollection(HashSet::new));
    Set<String> folders = new HashSet<>();
    for (JobEntry job : jobs.values()) {
      job.publish()
          .ifPresent(
              folder -> {
                used.add(job.name());
                if (!folders.add(folder.value())) {
                  problems.add(folder.at(), "two jobs are published as '" + folder.value() + "'");
                }
              });
    }
    if (folders.isEmpty() && !jobs.isEmpty()) {
      used.add(spec.jobs().get(spec.jobs().size() - 1).name());
    }
    jobs.values().stream()
        .filter(job -> !used.contains(job.name()) && !meant.contains(job.name()))
        .forEach(
            job ->
                problems.add(
                    job.at(),
                    "nothing uses the result of job '"
                        + job.name()
                        + "'; read it with 'from', give it a 'publish' name, or remove it"));
  }
}
