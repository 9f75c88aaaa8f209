package io.mrspec.core.parts;

import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import io.mrspec.core.row.RowCombiner;
import io.mrspec.core.source.RowInputFormat;
import java.util.List;

/** The table pipelines, and what a job needs besides its {@code RowMapper}. */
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
        Part.of("rows", RowInputFormat.class, "Reads rows of CSV, TSV, logs, JSON or Parquet")
            .withOptions(RowInputFormat.Settings.class),
        Part.of("same-key", KeyGrouping.class, "Groups rows by their key cells"),
        Part.of("first-rows", FirstRows.class, "The rows of each group, or only the first few")
            .withOptions(FirstRows.Settings.class),
        Part.of("select-rows", SelectRows.class, "Some rows and columns of a table")
            .withOptions(SelectRows.Settings.class),
        Part.of("aggregate-rows", AggregateRows.class, "Keys a table's rows by their groups")
            .withOptions(AggregateRows.Settings.class),
        Part.of(
            "aggregated-rows",
            AggregatedRows.class,
            "Writes a row for each group of aggregate-rows"),
        Part.of("sort-rows", SortRows.class, "Makes a table's rows keys that sort as asked")
            .withOptions(SortRows.Settings.class),
        Part.of("sorted-rows", SortedRows.class, "Writes the rows of sort-rows, up to its limit"),
        Part.of("join-rows", JoinRows.class, "Keys the rows of two tables by what joins them")
            .withOptions(JoinRows.Settings.class),
        Part.of("joined-rows", JoinedRows.class, "Pairs the rows of join-rows"));
  }

  @Override
  public List<String> pipelines() {
    return List.of("select", "aggregate", "sort", "join");
  }
}
