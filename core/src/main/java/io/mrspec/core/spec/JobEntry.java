package io.mrspec.core.spec;

import io.mrspec.core.plugin.Role;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One job of a spec.
 *
 * @param sources the entries of {@code inputs}; or one, made of the job's own {@code input}, {@code
 *     from}, {@code mapper} and {@code input-format}
 * @param parts every part but mappers and input formats, which belong to sources
 * @param types class names, under {@code map-key}, {@code map-value}, {@code key} and {@code value}
 */
public record JobEntry(
    String name,
    List<SourceSpec> sources,
    Map<Role, PartSpec> parts,
    Optional<ReducersSpec> reducers,
    Optional<Located<String>> publish,
    Map<String, Template> conf,
    List<SideFileSpec> files,
    List<NamedOutputSpec> namedOutputs,
    Optional<RepeatSpec> repeat,
    Optional<Located<String>> configure,
    ChecksSpec checks,
    Map<String, Located<String>> types,
    Location at) {
  public JobEntry {
    sources = List.copyOf(sources);
    parts = Collections.unmodifiableMap(new TreeMap<>(parts));
    conf = Collections.unmodifiableMap(new LinkedHashMap<>(conf));
    files = List.copyOf(files);
    namedOutputs = List.copyOf(namedOutputs);
    types = Map.copyOf(types);
  }

  /** A job that reads the pipeline's input, and says nothing else. */
  public static JobEntry named(String name, Location at) {
    SourceSpec source =
        new SourceSpec(List.of(), List.of(), Optional.empty(), Optional.empty(), at);
    return new JobEntry(
        name,
        List.of(source),
        Map.of(),
        Optional.empty(),
        Optional.empty(),
        Map.of(),
        List.of(),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        ChecksSpec.ALL,
        Map.of(),
        at);
  }

  /** This job, with its spec's settings under its own. With no rounds, it is in the first. */
  JobEntry sharing(Map<String, Template> shared) {
    Map<String, Template> all = new LinkedHashMap<>();
    shared.forEach((key, value) -> all.put(key, repeat.isPresent() ? value : value.inFirstRound()));
    all.putAll(conf);
    return with(sources, all, checks);
  }

  /** This job, with none of its code to be run on a sample. */
  public JobEntry unsampled() {
    return with(sources, conf, new ChecksSpec(true, checks.skip()));
  }

  JobEntry bundled() {
    return with(sources, conf, new ChecksSpec(checks.isStatic(), checks.skip(), true));
  }

  /** This job, with other sources. */
  public JobEntry reading(List<SourceSpec> others) {
    return with(others, conf, checks);
  }

  private JobEntry with(List<SourceSpec> read, Map<String, Template> settings, ChecksSpec wanted) {
    return new JobEntry(
        name,
        read,
        parts,
        reducers,
        publish,
        settings,
        files,
        namedOutputs,
        repeat,
        configure,
        wanted,
        types,
        at);
  }

  /** The values of its settings and of its parts' options. */
  public Stream<Template> templates() {
    return namedValues().map(Map.Entry::getValue);
  }

  Stream<Map.Entry<String, Template>> namedValues() {
    Stream<PartSpec> all =
        Stream.of(
                sources.stream().flatMap(SourceSpec::parts),
                parts.values().stream(),
                namedOutputs.stream().flatMap(output -> output.format().stream()))
            .flatMap(Function.identity());
    return Stream.concat(conf.entrySet().stream(), all.flatMap(PartSpec::namedValues));
  }
}
