package io.mrspec.jobs.sort;

import io.mrspec.core.parts.ValueOrder;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import java.util.List;

/** Sorts a table by key, and each key's rows by value. */
public final class SortPlugin implements Plugin {
  @Override
  public List<Part> parts() {
    return List.of(
        Part.of(
                "keyed-rows",
                KeyedRows.class,
                "Each row of a table, as a composite key: key cells, value, other cells")
            .withOptions(KeyedRows.Settings.class),
        Part.of(
                "key-then-value",
                ValueOrder.class,
                "Rows by key cells, then value as a number, then other cells")
            .withOptions(ValueOrder.Settings.class));
  }

  @Override
  public List<String> pipelines() {
    return List.of("secondary-sort");
  }
}
