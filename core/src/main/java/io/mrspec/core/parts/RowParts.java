package io.mrspec.core.parts;

import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import io.mrspec.core.row.RowCombiner;
import java.util.List;

/** What a job needs besides its {@code RowMapper}. */
public final class RowParts implements Plugin {
  @Override
  public List<Part> parts() {
    return List.of(
        Part.of(
            "merge-aggregates",
            RowCombiner.class,
            "Merges a row mapper's aggregates, as a combiner"),
        Part.of("write-rows", WriteRows.class, "Writes each row, or each group's aggregates"),
        Part.of(
            "by-key", KeyPartitioner.class, "Sends rows with the same key cells to one reducer"),
        Part.of("table", TableOutputFormat.class, "Writes rows as CSV, TSV, JSON lines or Parquet")
            .withOptions(TableOutputFormat.Settings.class),
        Part.of("same-key", KeyGrouping.class, "Groups rows by their key cells"),
        Part.of("first-rows", FirstRows.class, "The rows of each group, or only the first few")
            .withOptions(FirstRows.Settings.class));
  }
}
