package io.mrspec.core.plugin;

import java.util.List;

/**
 * Offers parts and pipelines by name. The launcher finds it through {@code ServiceLoader}, so name
 * the class in {@code META-INF/services/io.mrspec.core.plugin.Plugin}. Tasks never call it.
 */
public interface Plugin {
  default List<Part> parts() {
    return List.of();
  }

  /**
   * What it adds to expressions: each class is a {@code RowFunction} or an {@code Aggregate}. Tasks
   * make those that a job calls.
   */
  default List<Part> functions() {
    return List.of();
  }

  /** The names of its pipelines. Each is a resource, {@code NAME.yaml}, beside the plugin class. */
  default List<String> pipelines() {
    return List.of();
  }
}
