package io.mrspec.core.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A part as a spec names it.
 *
 * @param use a plugin's name for it, or a class name
 * @param options in the spec's order; a list has been joined with commas
 */
public record PartSpec(String use, Map<String, Template> options, Location at) {
  public PartSpec {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
  }
}
