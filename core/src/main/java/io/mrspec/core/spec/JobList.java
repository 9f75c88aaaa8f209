package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads the {@code jobs} of one spec for given parameters, and knows what its names mean. */
final class JobList {
  private static final int MAX_JOBS = 1000;

  private final Fields top;
  private final UnaryOperator<String> partNames;
  private final Reading reading;
  private final Parameters parameters;
  private final Set<String> given;
  private final Values values;
  private final String prefix;

  /** The full name of each job, by the name that it has in this spec. */
  private final Map<String, String> fullNames = new HashMap<>();

  private final Optional<Located<String>> user;

  /** {@code user} is the job that uses this spec, if one does. */
  JobList(
      Fields top,
      UnaryOperator<String> partNames,
      Map<String, Template> given,
      Optional<Located<String>> user,
      Reading reading) {
    this.top = top;
    this.partNames = partNames;
    this.given = given.keySet();
    this.user = user;
    this.reading = reading;
    prefix = user.map(job -> job.value() + ".").orElse("");
    parameters = new Parameters(top, partNames, reading);

    Map<String, Template> bound = parameters.bind(given, user.map(Located::at));
    values = new Values(new Placeholders(bound, this::jobNamed, reading), reading.problems);
  }

  Values values() {
    return values;
  }

  /** The jobs, with those that each {@code use} brings in its place. */
  List<JobEntry> read() {
    List<Node> nodes = top.list("jobs");
    refuseTooMany(nodes.size());
    if (nodes.isEmpty()) {
      reading.problems.add(top.at("jobs"), "a spec needs 'jobs', a list of at least one job");
    }
    List<Fields> entries =
        nodes.stream()
            .map(node -> new Fields(node, "a job", reading.problems).allowing(Keys.JOB))
            .toList();
    List<String> names = new ArrayList<>();
    entries.forEach(entry -> names.add(name(entry, names.size() + 1, entries.size())));
    boolean publishesLast = entries.stream().noneMatch(entry -> entry.has("publish"));
    List<JobEntry> jobs = new ArrayList<>();
    for (int index = 0; index < entries.size(); index++) {
      Fields entry = entries.get(index);
      Optional<String> previous =
          jobs.isEmpty() ? Optional.empty() : Optional.of(jobs.get(jobs.size() - 1).name());
      JobEntry job = new JobReader(this, previous, reading.problems).read(entry, names.get(index));
      jobs.addAll(
          new UsedPipeline(job, entry, values, reading)
              .jobs(publishesLast && index == entries.size() - 1));
      refuseTooMany(jobs.size());
    }
    return jobs;
  }

  /** The job that a name in this spec stands for. */
  String jobNamed(String name) {
    String full = fullNames.getOrDefault(name, prefix + name);
    return reading.results.getOrDefault(full, full);
  }

  boolean meansInput(String name) {
    return name.equals("input") && !fullNames.containsKey(name);
  }

  /** A part, with the options that {@code params-from} sets. */
  PartSpec part(String use, Map<String, Template> options, Location at) {
    Map<String, Template> all = new LinkedHashMap<>(options);
    parameters
        .feeding(use, given)
        .forEach(name -> all.putIfAbsent(name, values.parameter(name, at)));
    return new PartSpec(partNames.apply(use), all, at);
  }

  /** A job with no name is called after its place in the list. */
  private String name(Fields job, int number, int count) {
    Located<String> own = values.text(job, "name").orElse(new Located<>("job" + number, job.at()));
    String full =
        user.isPresent() && count == 1
            ? user.get().value()
            : values.name(new Located<>(prefix + own.value(), own.at())).value();
    if (fullNames.put(own.value(), full) != null) {
      reading.problems.add(job.at(), "two jobs are named '" + full + "'");
    }
    return full;
  }

  private void refuseTooMany(long jobs) {
    if (jobs > MAX_JOBS) {
      throw new SpecException(
          top.at("jobs"), "the spec has " + jobs + " jobs, which is past the limit of 1,000");
    }
    if (jobs * top.fields("conf").all().size() > Node.MAX_NODES) {
      throw new SpecException(
          top.at("conf"),
          "the spec is past the limit of 100,000 settings, with 'conf' counted for each job");
    }
  }
}
