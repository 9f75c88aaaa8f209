package io.mrspec.core.spec;

import io.mrspec.core.plugin.Role;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads one entry of a spec's {@code jobs}. */
final class JobReader {
  private static final int MAX_REDUCERS = 100_000;
  private static final int MAX_ROUNDS = 100_000;
  private static final List<String> SOURCE_KEYS =
      List.of("input", "from", "mapper", "input-format");
  private static final List<String> TYPE_KEYS = List.of("map-key", "map-value", "key", "value");
  private static final List<String> JOB_KEYS =
      List.of(
          "name",
          "description",
          "input",
          "from",
          "inputs",
          "input-format",
          "mapper",
          "partitioner",
          "sort",
          "grouping",
          "combiner",
          "reducer",
          "output-format",
          "reducers",
          "publish",
          "conf",
          "files",
          "repeat",
          "configure",
          "checks",
          "types");

  private final Values values;
  private final Problems problems;

  JobReader(Values values, Problems problems) {
    this.values = values;
    this.problems = problems;
  }

  /** A job with no name is called after its place in the list. */
  JobEntry read(Node node, int number) {
    Fields job = new Fields(node, "a job", problems).allowing(JOB_KEYS);
    return new JobEntry(
        values.text(job, "name").map(name -> values.name(name).value()).orElse("job" + number),
        sources(job),
        parts(job),
        values.text(job, "reducers").map(this::reducers),
        values.text(job, "publish").map(values::name),
        values.conf(job),
        job.list("files").stream().map(file -> sideFile(file, job)).toList(),
        job.has("repeat") ? Optional.of(repeat(job.fields("repeat"))) : Optional.empty(),
        values.text(job, "configure"),
        checks(job),
        types(job.fields("types").allowing(TYPE_KEYS)),
        job.at());
  }

  private List<SourceSpec> sources(Fields job) {
    if (!job.has("inputs")) {
      return List.of(source(job));
    }
    SOURCE_KEYS.stream()
        .filter(job::has)
        .forEach(
            key ->
                problems.add(
                    job.at(key), "with 'inputs', '" + key + "' belongs in each of its entries"));
    List<SourceSpec> sources = new ArrayList<>();
    for (Node node : job.list("inputs")) {
      Fields entry = new Fields(node, "an entry of 'inputs'", problems).allowing(SOURCE_KEYS);
      sources.add(source(entry));
    }
    if (sources.isEmpty()) {
      problems.add(job.at("inputs"), "'inputs' needs at least one entry");
    }
    return sources;
  }

  private SourceSpec source(Fields fields) {
    if (fields.has("input") && fields.has("from")) {
      problems.add(
          fields.at("from"), "name 'input' or 'from', not both; 'inputs' reads several sources");
    }
    return new SourceSpec(
        values.texts(fields, "input"),
        values.texts(fields, "from"),
        part(fields, Role.MAPPER),
        part(fields, Role.INPUT_FORMAT),
        fields.at());
  }

  private Map<Role, PartSpec> parts(Fields job) {
    Map<Role, PartSpec> parts = new EnumMap<>(Role.class);
    for (Role role : EnumSet.complementOf(EnumSet.of(Role.MAPPER, Role.INPUT_FORMAT))) {
      part(job, role).ifPresent(part -> parts.put(role, part));
    }
    return parts;
  }

  private Optional<PartSpec> part(Fields owner, Role role) {
    Location at = owner.at(role.key());
    if (!(owner.get(role.key()).orElse(null) instanceof Node.Mapping)) {
      return values.text(owner, role.key()).map(use -> new PartSpec(use.value(), Map.of(), at));
    }
    Fields part = owner.fields(role.key());
    Map<String, Template> options = new LinkedHashMap<>();
    part.all().keySet().stream()
        .filter(key -> !key.equals("use"))
        .forEach(key -> options.put(key, values.option(part, key)));
    return values.requiredText(part, "use").map(use -> new PartSpec(use.value(), options, at));
  }

  private ReducersSpec reducers(Located<String> text) {
    return new ReducersSpec(
        text.value().equals("auto")
            ? OptionalInt.empty()
            : OptionalInt.of((int) values.number(text, "reducers", 0, MAX_REDUCERS)),
        text.at());
  }

  private SideFileSpec sideFile(Node node, Fields job) {
    if (!(node instanceof Node.Mapping)) {
      return new SideFileSpec.FromPath(values.text(job.text(node, "files")).value(), node.at());
    }
    Fields file = new Fields(node, "a side file", problems).allowing(List.of("from", "as", "file"));
    return new SideFileSpec.FromJob(
        values.requiredText(file, "from").map(Located::value).orElse(""),
        values.requiredText(file, "as").map(as -> values.name(as).value()).orElse(""),
        values.text(file, "file").map(name -> values.name(name).value()),
        node.at());
  }

  private RepeatSpec repeat(Fields repeat) {
    repeat.allowing(List.of("max", "until"));
    long max =
        values
            .requiredText(repeat, "max")
            .map(text -> values.number(text, "max", 1, MAX_ROUNDS))
            .orElse(1L);
    return new RepeatSpec(
        (int) max,
        repeat.has("until") ? until(repeat.fields("until")) : Optional.empty(),
        repeat.at());
  }

  private Optional<RepeatSpec.Until> until(Fields until) {
    until.allowing(List.of("counter", "below"));
    long below =
        values
            .requiredText(until, "below")
            .map(text -> values.number(text, "below", Long.MIN_VALUE, Long.MAX_VALUE))
            .orElse(1L);
    return values
        .requiredText(until, "counter")
        .flatMap(values::counter)
        .map(counter -> new RepeatSpec.Until(counter, below, until.at("counter")));
  }

  private ChecksSpec checks(Fields job) {
    if (job.get("checks").orElse(null) instanceof Node.Scalar scalar) {
      if (!scalar.text().equals("static")) {
        problems.add(
            scalar.at(), "'checks' is 'static' or {skip: [LAW, ...]}, not '" + scalar.text() + "'");
      }
      return new ChecksSpec(true, List.of());
    }
    return new ChecksSpec(
        false, values.texts(job.fields("checks").allowing(List.of("skip")), "skip"));
  }

  private Map<String, Located<String>> types(Fields types) {
    Map<String, Located<String>> names = new HashMap<>();
    TYPE_KEYS.forEach(key -> values.text(types, key).ifPresent(name -> names.put(key, name)));
    return names;
  }
}
