package io.mrspec.core.spec;

import io.mrspec.core.plugin.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a job that says {@code use} into the jobs of that pipeline. */
final class UsedPipeline {
  /** What has no meaning for a pipeline of several jobs. */
  private static final List<String> OF_ONE_JOB =
      Stream.concat(
              Stream.of(Role.values()).map(Role::key),
              Stream.of("named-outputs", "repeat", "configure", "types"))
          .toList();

  private final JobEntry job;
  private final Fields entry;
  private final Values values;
  private final Reading reading;
  private final Map<String, Template> with;

  /** The entries of {@code inputs}, or none. */
  private final List<Fields> inputs;

  UsedPipeline(JobEntry job, Fields entry, Values values, Reading reading) {
    this.job = job;
    this.entry = entry;
    this.values = values;
    this.reading = reading;
    with = values.all(entry.fields("with"));
    inputs =
        entry.list("inputs").stream()
            .map(node -> new Fields(node, "an entry of 'inputs'", reading.problems))
            .toList();
  }

  /**
   * The jobs that stand for this one, of which the last has its result.
   *
   * @param isOutput the job's result is that of its whole spec
   */
  List<JobEntry> jobs(boolean isOutput) {
    Optional<Located<String>> use = values.text(entry, "use");
    if (use.isEmpty()) {
      refuse(
          List.of("with"),
          "gives parameters to the pipeline that 'use' names, and this job has no 'use'");
    }
    Optional<Library.Found> pipeline = use.flatMap(this::find);
    List<JobEntry> used = pipeline.map(found -> read(found, with)).orElse(List.of());
    if (used.isEmpty()) {
      return List.of(job);
    }
    if (used.size() > 1) {
      refuse(
          OF_ONE_JOB,
          "needs a pipeline of one job, and '"
              + use.orElseThrow().value()
              + "' has "
              + used.size());
    }
    if (used.stream().flatMap(each -> each.sources().stream()).noneMatch(SourceSpec::readsInput)) {
      refuse(
          Keys.SOURCE.names().stream().filter(key -> !key.equals("with")).toList(),
          "would do nothing: each job of '" + use.orElseThrow().value() + "' names its own input");
    }
    List<List<SourceSpec>> sources = sources(pipeline.orElseThrow(), used);
    List<JobEntry> published = used.stream().filter(each -> each.publish().isPresent()).toList();
    int result =
        published.isEmpty()
            ? used.size() - 1
            : used.lastIndexOf(published.get(published.size() - 1));
    List<JobEntry> jobs = new ArrayList<>();
    for (int index = 0; index < used.size(); index++) {
      JobEntry each = used.get(index);
      Optional<Located<String>> publish =
          published.size() > 1
              ? each.publish().flatMap(own -> oneOfSeveral(own, isOutput))
              : index == result ? job.publish() : Optional.empty();
      jobs.add(merged(each, sources.get(index), publish, index == result));
    }
    jobs.add(jobs.remove(result));
    if (jobs.size() > 1) {
      reading.results.put(job.name(), used.get(result).name());
    }
    refuseIdleParameters(used, jobs);
    return jobs;
  }

  private Optional<Library.Found> find(Located<String> use) {
    try {
      Library.Found found = reading.library.find(use);
      if (reading.open.contains(found.reader())) {
        reading.giveUp(use.at(), "'" + use.value() + "' uses itself; for a loop, use 'repeat'");
        return Optional.empty();
      }
      return Optional.of(found);
    } catch (SpecException e) {
      e.problems().forEach(problem -> reading.giveUp(problem.at(), problem.message()));
      return Optional.empty();
    }
  }

  private List<JobEntry> read(Library.Found found, Map<String, Template> given) {
    return found
        .reader()
        .jobsFor(new Located<>(job.name(), entry.at("use")), given, found.isInstalled(), reading);
  }

  /** For each of the pipeline's jobs: its sources, with ours in the place of its input. */
  private List<List<SourceSpec>> sources(Library.Found pipeline, List<JobEntry> used) {
    List<List<JobEntry>> readings = new ArrayList<>();
    for (int ours = 0; ours < job.sources().size(); ours++) {
      readings.add(inputs.isEmpty() ? used : readFor(inputs.get(ours), pipeline, used));
    }
    List<List<SourceSpec>> all = new ArrayList<>();
    for (int index = 0; index < used.size(); index++) {
      List<SourceSpec> sources = new ArrayList<>();
      for (int place = 0; place < used.get(index).sources().size(); place++) {
        SourceSpec own = used.get(index).sources().get(place);
        if (!own.readsInput()) {
          sources.add(own);
          continue;
        }
        for (int ours = 0; ours < readings.size(); ours++) {
          SourceSpec given = job.sources().get(ours);
          SourceSpec theirs = readings.get(ours).get(index).sources().get(place);
          sources.add(
              new SourceSpec(
                  given.input(),
                  given.from(),
                  given.mapper().or(theirs::mapper),
                  given.inputFormat().or(theirs::inputFormat),
                  given.at()));
        }
      }
      reading.count(100 * sources.size(), job.at());
      all.add(sources);
    }
    return all;
  }

  /** The pipeline as it is with the parameters that one input adds. */
  private List<JobEntry> readFor(Fields input, Library.Found pipeline, List<JobEntry> usual) {
    Map<String, Template> own = values.all(input.fields("with"));
    if (own.isEmpty()) {
      return usual;
    }
    List<JobEntry> jobs = read(pipeline, overlay(with, own));
    List<Template> options =
        jobs.stream()
            .flatMap(each -> each.sources().stream())
            .filter(SourceSpec::readsInput)
            .flatMap(SourceSpec::parts)
            .flatMap(PartSpec::templates)
            .toList();
    boolean isAlike = shape(jobs).equals(shape(usual));
    own.forEach(
        (name, value) -> {
          if (reading.problems.isEmpty() && !(isAlike && feeds(value, options))) {
            reading.problems.add(
                value.at(),
                "'"
                    + name
                    + "' is not about how one input is read; give it in the job's own 'with'");
          }
        });
    return isAlike ? jobs : usual;
  }

  private static List<Integer> shape(List<JobEntry> jobs) {
    return jobs.stream().map(each -> each.sources().size()).toList();
  }

  private JobEntry merged(
      JobEntry own, List<SourceSpec> sources, Optional<Located<String>> publish, boolean isResult) {
    return new JobEntry(
        own.name(),
        sources,
        overlay(own.parts(), job.parts()),
        job.reducers().filter(given -> isResult).or(own::reducers),
        publish,
        overlay(own.conf(), job.conf()),
        Stream.concat(own.files().stream(), job.files().stream()).toList(),
        Stream.concat(own.namedOutputs().stream(), job.namedOutputs().stream()).toList(),
        job.repeat().or(own::repeat),
        job.configure().or(own::configure),
        new ChecksSpec(
            own.checks().isStatic() || job.checks().isStatic(),
            Stream.concat(own.checks().skip().stream(), job.checks().skip().stream()).toList(),
            own.checks().isBundled()
                && !replacesParts()
                && job.reducers().isEmpty()
                && job.configure().isEmpty()
                && job.types().isEmpty()),
        overlay(own.types(), job.types()),
        own.name().equals(job.name()) ? job.at() : own.at());
  }

  private Optional<Located<String>> oneOfSeveral(Located<String> folder, boolean isOutput) {
    return isOutput
        ? Optional.of(folder)
        : job.publish()
            .map(
                ours -> values.name(new Located<>(ours.value() + "." + folder.value(), ours.at())));
  }

  private boolean replacesParts() {
    return !job.parts().isEmpty()
        || job.sources().stream().flatMap(SourceSpec::parts).findAny().isPresent();
  }

  /** A parameter that only set the options of a part which the job replaces would do nothing. */
  private void refuseIdleParameters(List<JobEntry> used, List<JobEntry> jobs) {
    if (!replacesParts()) {
      return;
    }
    List<Template> before = used.stream().flatMap(JobEntry::templates).toList();
    List<Template> after = jobs.stream().flatMap(JobEntry::templates).toList();
    with.forEach(
        (name, value) -> {
          if (!value.known().isEmpty() && feeds(value, before) && !feeds(value, after)) {
            reading.problems.add(
                value.at(),
                "'" + name + "' would do nothing, since this job replaces the part that it is for");
          }
        });
  }

  /** A parameter's very pieces become those of whatever it feeds. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean feeds(Template value, List<Template> templates) {
    return value.pieces().isEmpty()
        || templates.stream()
            .flatMap(each -> each.pieces().stream())
            .anyMatch(piece -> piece == value.pieces().get(value.pieces().size() - 1));
  }

  private void refuse(List<String> keys, String reason) {
    Stream.concat(Stream.of(entry), inputs.stream())
        .forEach(
            fields ->
                keys.stream()
                    .filter(fields::has)
                    .forEach(key -> reading.giveUp(fields.at(key), "'" + key + "' " + reason)));
  }

  private static <K, V> Map<K, V> overlay(Map<K, V> under, Map<K, V> over) {
    Map<K, V> both = new LinkedHashMap<>(under);
    both.putAll(over);
    return both;
  }
}
