package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.run.WrittenRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What the page shows of one published result: its first lines, or its first rows. */
final class ResultSection {
  private static final int MAX_ROWS = 10;
  private static final int MAX_COLUMNS = 50;
  private static final int MAX_CELL_LENGTH = 100;

  private ResultSection() {}

  static Map<String, Object> of(
      PlannedJob job,
      String name,
      FileSystem fs,
      Path folder,
      Configuration conf,
      Secrets secrets) {
    if (!job.writesTable()) {
      FirstLines first = FirstLines.of(fs, folder, conf);
      List<List<String>> lines =
          first.lines().stream()
              .map(line -> List.of(secrets.maskValues(line).split("\t", -1)))
              .toList();
      return section(name, List.of(), lines, first.remark());
    }
    try {
      List<Path> parts = JobFolder.mainFiles(folder, job.conf());
      return ofRows(name, WrittenRows.read(job, parts, conf, MAX_ROWS + 1), secrets);
    } catch (IOException | RuntimeException | LinkageError e) {
      return section(name, List.of(), List.of(), FirstLines.UNREADABLE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return section(name, List.of(), List.of(), FirstLines.UNREADABLE);
    }
  }

  private static Map<String, Object> ofRows(
      String name, List<List<String>> table, Secrets secrets) {
    List<List<String>> shown = new ArrayList<>();
    for (List<String> row : table.subList(0, Math.min(table.size(), MAX_ROWS + 1))) {
      shown.add(
          row.stream()
              .limit(MAX_COLUMNS)
              .map(cell -> Shown.start(secrets.maskValues(cell), MAX_CELL_LENGTH))
              .toList());
    }
    int columns = table.get(0).size();
    String remark =
        columns > MAX_COLUMNS
            ? "The start of the result, in "
                + MAX_COLUMNS
                + " of its "
                + Counts.of(columns, "column")
                + "."
            : table.size() > shown.size()
                ? "The start of the result."
                : "The whole result: " + Counts.of(table.size() - 1L, "row") + ".";
    return section(name, shown.get(0), shown.subList(1, shown.size()), remark);
  }

  private static Map<String, Object> section(
      String name, List<String> headings, List<List<String>> rows, String remark) {
    return Map.of(
        "folder",
        name,
        "header",
        headings.isEmpty() ? false : Map.of("cells", headings),
        "lines",
        rows.stream().map(cells -> Map.of("cells", cells)).toList(),
        "remark",
        remark);
  }
}
