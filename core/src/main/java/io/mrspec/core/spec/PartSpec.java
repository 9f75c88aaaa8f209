package io.mrspec.core.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A part as a spec names it.
 *
 * @param use a plugin's name for it, or a class name
 * @param options in the spec's order
 */
public record PartSpec(String use, Map<String, Template> options, Location at) {
  public PartSpec {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
  }

  Stream<Template> templates() {
    return options.values().stream();
  }
}
