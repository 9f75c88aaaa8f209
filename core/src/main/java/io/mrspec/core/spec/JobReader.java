package io.mrspec.core.spec;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.BadRowException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Reads one entry of a spec's {@code jobs}. */
final class JobReader {
  private static final int MAX_REDUCERS = 100_000;
  private static final int MAX_ROUNDS = 100_000;

  private final JobList list;
  private final Optional<String> previous;
  private final Values values;
  private final Problems problems;

  JobReader(JobList list, Optional<String> previous, Problems problems) {
    this.list = list;
    this.previous = previous;
    this.values = list.values();
    this.problems = problems;
  }

  JobEntry read(Fields job, String name) {
    return new JobEntry(
        name,
        sources(job),
        parts(job),
        values.text(job, "reducers").map(this::reducers),
        values.text(job, "publish").map(values::name),
        conf(job),
        job.list("files").stream().flatMap(file -> sideFiles(file, job)).toList(),
        namedOutputs(job),
        job.has("repeat") ? Optional.of(repeat(job.fields("repeat"))) : Optional.empty(),
        values.text(job, "configure"),
        checks(job),
        types(job.fields("types").allowing(Keys.TYPES)),
        job.at());
  }

  private Map<String, Template> conf(Fields job) {
    Map<String, Template> conf = values.conf(job);
    values
        .text(job, "on-error")
        .ifPresent(
            choice -> {
              if (!choice.value().matches("fail|reject")) {
                problems.add(
                    choice.at(), "'on-error' is 'fail' or 'reject', not '" + choice.value() + "'");
              }
              conf.put(BadRowException.ON_ERROR, Template.of(choice.value(), choice.at()));
            });
    return conf;
  }

  private List<SourceSpec> sources(Fields job) {
    if (!job.has("inputs")) {
      return List.of(source(job));
    }
    Keys.SOURCE.names().stream()
        .filter(key -> job.has(key) && !key.equals("with"))
        .forEach(
            key ->
                problems.add(
                    job.at(key), "with 'inputs', '" + key + "' belongs in each of its entries"));
    List<SourceSpec> sources = new ArrayList<>();
    for (Node node : job.list("inputs")) {
      Fields entry = new Fields(node, "an entry of 'inputs'", problems).allowing(Keys.SOURCE);
      sources.add(source(entry));
    }
    if (sources.isEmpty()) {
      problems.add(job.at("inputs"), "'inputs' needs at least one entry");
      // Planning goes on to find the other mistakes, and every job has a source there.
      return List.of(source(job));
    }
    return sources;
  }

  private SourceSpec source(Fields fields) {
    if (fields.has("input") && fields.has("from")) {
      problems.add(
          fields.at("from"), "name 'input' or 'from', not both; 'inputs' reads several sources");
    }
    for (String key : List.of("input", "from")) {
      if (fields.has(key) && fields.list(key).isEmpty()) {
        problems.add(
            fields.at(key),
            "'"
                + key
                + "' is an empty list; write 'from: input' to read the pipeline's input, or leave it out to read the job above");
      }
    }
    List<Located<String>> input = values.texts(fields, "input");
    List<Located<String>> named = values.texts(fields, "from");
    List<Located<String>> from =
        input.isEmpty() && named.isEmpty()
            ? previous.map(job -> new Located<>(job, fields.at())).stream().toList()
            : named.stream()
                .filter(job -> !list.meansInput(job.value()))
                .map(job -> new Located<>(list.jobNamed(job.value()), job.at()))
                .toList();
    if (!from.isEmpty() && from.size() < named.size()) {
      problems.add(
          fields.at("from"), "to read both the input and a job, give each an entry of 'inputs'");
    }
    return new SourceSpec(
        input, from, part(fields, Role.MAPPER), part(fields, Role.INPUT_FORMAT), fields.at());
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
    boolean mayBeChain = role == Role.MAPPER || role == Role.REDUCER;
    if (!(mayBeChain && owner.get(role.key()).orElse(null) instanceof Node.Sequence chain)) {
      return owner
          .get(role.key())
          .flatMap(node -> part(node, owner, role.key(), at, List.of("use")));
    }
    List<PartSpec.Link> links =
        chain.items().stream().flatMap(node -> link(node, owner, role.key()).stream()).toList();
    if (links.size() == 1 && links.get(0).conf().isEmpty() && links.get(0).types().isEmpty()) {
      return Optional.of(links.get(0).part());
    }
    return links.isEmpty()
        ? Optional.empty()
        : Optional.of(new PartSpec("chain", Map.of(), links, at));
  }

  private Optional<PartSpec.Link> link(Node node, Fields owner, String key) {
    Fields link =
        new Fields(
            node instanceof Node.Mapping ? node : new Node.Empty("", node.at()),
            "'" + key + "'",
            problems);
    return part(node, owner, key, node.at(), List.of("use", "conf", "types"))
        .map(
            part ->
                new PartSpec.Link(
                    part,
                    values.conf(link),
                    types(link.fields("types").allowing(Keys.LINK_TYPES))));
  }

  private Optional<PartSpec> part(
      Node node, Fields owner, String key, Location at, List<String> notOptions) {
    if (!(node instanceof Node.Mapping)) {
      Located<String> use = values.text(new Located<>(owner.text(node, key).value(), at));
      return Optional.of(list.part(use.value(), Map.of(), use.at()));
    }
    Fields part = new Fields(node, "'" + key + "'", problems);
    Map<String, Template> options = values.all(part);
    notOptions.forEach(options::remove);
    return values.requiredText(part, "use").map(use -> list.part(use.value(), options, at));
  }

  private ReducersSpec reducers(Located<String> text) {
    return new ReducersSpec(
        text.value().equals("auto")
            ? OptionalInt.empty()
            : OptionalInt.of((int) values.number(text, "reducers", 0, MAX_REDUCERS)),
        text.at());
  }

  private Stream<SideFileSpec> sideFiles(Node node, Fields job) {
    if (!(node instanceof Node.Mapping)) {
      return values.texts(job.text(node, "files")).stream()
          .map(path -> new SideFileSpec.FromPath(path.value(), path.at()));
    }
    Fields file = new Fields(node, "a side file", problems).allowing(Keys.SIDE_FILE);
    return Stream.of(
        new SideFileSpec.FromJob(
            values.requiredText(file, "from").map(from -> list.jobNamed(from.value())).orElse(""),
            values.requiredText(file, "as").map(as -> values.name(as).value()).orElse(""),
            values.text(file, "file").map(name -> values.name(name).value()),
            node.at()));
  }

  private List<NamedOutputSpec> namedOutputs(Fields job) {
    if (!(job.get("named-outputs").orElse(null) instanceof Node.Mapping)) {
      return values.texts(job, "named-outputs").stream()
          .map(name -> new NamedOutputSpec(name, Optional.empty(), Map.of(), false))
          .toList();
    }
    Fields all = job.fields("named-outputs");
    List<NamedOutputSpec> outputs = new ArrayList<>();
    for (String name : all.all().keySet()) {
      Fields output = all.fields(name).allowing(Keys.NAMED_OUTPUT);
      String multi = values.text(output, "multi").map(Located::value).orElse("false");
      if (!multi.matches("true|false")) {
        problems.add(output.at("multi"), "'multi' must be true or false, not '" + multi + "'");
      }
      outputs.add(
          new NamedOutputSpec(
              new Located<>(name, all.at(name)),
              part(output, Role.OUTPUT_FORMAT),
              types(output),
              multi.equals("true")));
    }
    return outputs;
  }

  private RepeatSpec repeat(Fields repeat) {
    repeat.allowing(Keys.REPEAT);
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
    until.allowing(Keys.UNTIL);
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
    return new ChecksSpec(false, values.texts(job.fields("checks").allowing(Keys.CHECKS), "skip"));
  }

  private Map<String, Located<String>> types(Fields types) {
    Map<String, Located<String>> names = new HashMap<>();
    Keys.TYPES
        .names()
        .forEach(key -> values.text(types, key).ifPresent(name -> names.put(key, name)));
    return names;
  }
}
