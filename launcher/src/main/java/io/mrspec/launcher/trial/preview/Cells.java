package io.mrspec.launcher.trial.preview;

import io.mrspec.core.parts.JoinRows;
import io.mrspec.core.row.DeclaresSchema;
import io.mrspec.core.row.JobSchema;
import io.mrspec.core.row.RecordCells;
import io.mrspec.core.row.Tuple;
import io.mrspec.core.text.Counts;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The cells of a job's records, by heading: its columns if it has rows, else key and value. */
final class Cells {
  private static final int MAX_VALUES = 40;

  private interface Decoder<T> {
    Map<String, String> decode(T shown, Sandbox sandbox) throws IOException;
  }

  private final JobSample sample;
  private final PlannedJob job;
  private final Map<Integer, RecordCells> bySource = new LinkedHashMap<>();

  Cells(JobSample sample) {
    this.sample = sample;
    this.job = sample.job();
  }

  static List<Map<String, String>> plain(List<SampledRecord> records) {
    return records.stream().map(record -> pair(record, "value", record.value().text())).toList();
  }

  List<Map<String, String>> ofShuffled(List<SampledRecord> records)
      throws IOException, InterruptedException {
    return asRows(records, this::rowOf, Cells::plain);
  }

  List<Map<String, String>> ofGroups(List<List<SampledRecord>> groups)
      throws IOException, InterruptedException {
    return asRows(
        groups,
        (group, sandbox) -> {
          SampledRecord first = group.get(0);
          Map<String, String> cells = cellsOf(first, sandbox).ofGroup(first.key().copy(sandbox));
          cells.put("(records)", Counts.of(group.size()));
          return cells;
        },
        all -> all.stream().map(group -> pair(group.get(0), "values", values(group))).toList());
  }

  List<Map<String, String>> ofResult(List<SampledRecord> records) throws IOException {
    if (job.columns().isEmpty() || !records.stream().allMatch(Cells::isRow)) {
      return plain(records);
    }
    RecordCells cells = RecordCells.ofResult(job.columns().get());
    List<Map<String, String>> rows = new ArrayList<>();
    try {
      for (SampledRecord record : records) {
        rows.add(cells.of((Tuple) Item.read(record.key().array(), new Tuple())));
      }
      return rows;
    } catch (IllegalArgumentException e) {
      // A reducer's tuples need not fit the columns that it declares, and are then worth seeing.
      return plain(records);
    }
  }

  private <T> List<Map<String, String>> asRows(
      List<T> shown, Decoder<T> decoder, Function<List<T>, List<Map<String, String>>> otherwise)
      throws IOException, InterruptedException {
    if (!allMappersAre(DeclaresSchema.class) && !allMappersAre(JoinRows.class)) {
      return otherwise.apply(shown);
    }
    List<Map<String, String>> rows = new ArrayList<>();
    try (Sandbox sandbox = sample.tasks().open()) {
      for (T each : shown) {
        rows.add(decoder.decode(each, sandbox));
      }
      return rows;
    } catch (IllegalArgumentException | IllegalStateException | ArithmeticException e) {
      // The same goes for what a combiner writes, and for mappers whose schemas differ.
      return otherwise.apply(shown);
    }
  }

  private Map<String, String> rowOf(SampledRecord record, Sandbox sandbox) throws IOException {
    Map<String, String> cells = new LinkedHashMap<>();
    if (job.sources().size() > 1) {
      cells.put("(input)", Integer.toString(record.source() + 1));
    }
    cells.putAll(
        cellsOf(record, sandbox).of(record.key().copy(sandbox), record.value().copy(sandbox)));
    return cells;
  }

  private RecordCells cellsOf(SampledRecord record, Sandbox sandbox) {
    return bySource.computeIfAbsent(
        record.source(),
        source ->
            RecordCells.ofShuffle(
                allMappersAre(JoinRows.class)
                    ? JoinRows.schemaOf(sandbox.conf(), source)
                    : JobSchema.of(sandbox.conf())));
  }

  private boolean allMappersAre(Class<?> base) {
    return job.sources().stream().allMatch(source -> source.hasMapper(base));
  }

  private static boolean isRow(SampledRecord record) {
    return record.key().type().equals(Tuple.class.getName()) && record.value().text().isEmpty();
  }

  private static Map<String, String> pair(SampledRecord record, String heading, String cell) {
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("key", record.key().text());
    cells.put(heading, cell);
    return cells;
  }

  /** Where a group's keys differ, each value is shown with the key that comes with it. */
  private static String values(List<SampledRecord> group) {
    boolean keysDiffer =
        group.stream().anyMatch(record -> !record.key().hasBytesOf(group.get(0).key()));
    return group.stream()
        .limit(MAX_VALUES)
        .map(record -> keysDiffer ? record.line().replace("\t", " ") : record.value().text())
        .collect(Collectors.joining(", ", "[", group.size() > MAX_VALUES ? ", ...]" : "]"));
  }
}
