package io.mrspec.core.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A part as a spec names it.
 *
 * @param use a plugin's name for it, or a class name
 * @param options in the spec's order
 * @param links the parts of a chain, if it is one
 */
public record PartSpec(String use, Map<String, Template> options, List<Link> links, Location at) {
  /**
   * One part of a chain.
   *
   * @param conf settings that it alone sees
   * @param types class names of what it writes, under {@code key} and {@code value}
   */
  public record Link(
      PartSpec part, Map<String, Template> conf, Map<String, Located<String>> types) {}

  public PartSpec {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    links = List.copyOf(links);
  }

  public PartSpec(String use, Map<String, Template> options, Location at) {
    this(use, options, List.of(), at);
  }

  Stream<Template> templates() {
    return namedValues().map(Map.Entry::getValue);
  }

  Stream<Map.Entry<String, Template>> namedValues() {
    return Stream.concat(
        options.entrySet().stream(),
        links.stream()
            .flatMap(
                link -> Stream.concat(link.part().namedValues(), link.conf().entrySet().stream())));
  }
}
