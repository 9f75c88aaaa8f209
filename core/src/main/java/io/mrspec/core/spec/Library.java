package io.mrspec.core.spec;

import io.mrspec.core.plugin.OptionField;
import java.util.List;
import java.util.Optional;

/** What a spec can name outside itself. */
public interface Library {
  /**
   * A spec that another uses.
   *
   * @param reader the same object each time that it is found
   * @param isInstalled a plugin brings it, so its lines mean nothing to the user
   */
  record Found(SpecReader reader, boolean isInstalled) {}

  /** Takes in a spec's {@code jars}, before any of its names is looked up. */
  void add(List<Located<String>> jars);

  /** An environment variable. An empty one counts as not set. */
  default Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }

  /** The options of the part with this name or class, if a plugin offers one. */
  Optional<List<OptionField>> optionsOf(String part);

  /**
   * An installed pipeline, or a spec by its path.
   *
   * @throws SpecException if there is none
   */
  Found find(Located<String> pipeline);
}
