package io.mrspec.core.plugin;

import java.util.Locale;

/** What a class can be to a job. */
public enum Role {
  INPUT_FORMAT,
  MAPPER,
  PARTITIONER,
  SORT,
  GROUPING,
  COMBINER,
  REDUCER,
  OUTPUT_FORMAT;

  /** The role's key in a spec, such as {@code input-format}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
