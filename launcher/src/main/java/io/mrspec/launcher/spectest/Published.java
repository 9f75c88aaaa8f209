package io.mrspec.launcher.spectest;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.mrspec.core.parts.JoinRows;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.run.WrittenRows;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a test's run has published, as the lines that its {@code output} lists. */
final class Published {
  private Published() {}

  /**
   * The lines of every published job, in the order of the spec. A join's rows have no order, so
   * they are given that of the expected lines where they are the same.
   */
  static List<String> lines(Plan plan, Path output, List<String> expected)
      throws IOException, InterruptedException {
    List<String> lines = new ArrayList<>();
    for (JobEntry entry : plan.spec().jobs()) {
      PlannedJob job = plan.job(entry.name());
      Optional<Path> folder = plan.publishedAs(job).map(output::resolve).filter(Files::isDirectory);
      List<String> own = folder.isPresent() ? linesOf(job, partsIn(folder.get(), job)) : List.of();
      List<String> wanted = expected.stream().skip(lines.size()).limit(own.size()).toList();
      lines.addAll(isJoin(job) && sorted(own).equals(sorted(wanted)) ? wanted : own);
    }
    return lines;
  }

  /** A table has one header, however many files hold it. */
  private static List<String> linesOf(PlannedJob job, List<Path> parts)
      throws IOException, InterruptedException {
    boolean isTable = job.writesTable();
    List<String> lines = new ArrayList<>();
    for (Path part : parts) {
      if (isTable && part.toString().endsWith(".parquet")) {
        return asCsv(job, parts);
      }
      boolean repeatsHeader = isTable && !lines.isEmpty() && !part.toString().endsWith(".jsonl");
      new String(Files.readAllBytes(part), UTF_8)
          .lines()
          .skip(repeatsHeader ? 1 : 0)
          .forEach(lines::add);
    }
    return lines;
  }

  private static List<String> asCsv(PlannedJob job, List<Path> parts)
      throws IOException, InterruptedException {
    var files = parts.stream().map(part -> new org.apache.hadoop.fs.Path(part.toUri())).toList();
    StringWriter text = new StringWriter();
    // The writer would quote a cell that starts with its comment character.
    try (CsvWriter csv = CsvWriter.builder().commentCharacter('\0').build(text)) {
      WrittenRows.read(job, files, job.conf(), Integer.MAX_VALUE).forEach(csv::writeRecord);
    }
    return text.toString().lines().toList();
  }

  private static List<Path> partsIn(Path folder, PlannedJob job) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              each ->
                  JobFolder.isMainFile(each.getFileName().toString(), job.conf())
                      && Files.isRegularFile(each))
          .sorted()
          .toList();
    }
  }

  private static boolean isJoin(PlannedJob job) {
    return job.sources().get(0).mapper().filter(part -> part.type() == JoinRows.class).isPresent();
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().toList();
  }
}
