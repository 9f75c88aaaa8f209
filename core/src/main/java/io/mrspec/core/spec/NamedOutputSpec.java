package io.mrspec.core.spec;

import java.util.Map;
import java.util.Optional;

/**
 * Something that {@code MultipleOutputs} may write to.
 *
 * @param types class names, under {@code key} and {@code value}
 */
public record NamedOutputSpec(
    Located<String> name,
    Optional<PartSpec> format,
    Map<String, Located<String>> types,
    boolean isMulti) {
  public NamedOutputSpec {
    types = Map.copyOf(types);
  }
}
