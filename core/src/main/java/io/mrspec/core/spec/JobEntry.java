package io.mrspec.core.spec;

import io.mrspec.core.plugin.Role;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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
    types = Map.copyOf(types);
  }
}
