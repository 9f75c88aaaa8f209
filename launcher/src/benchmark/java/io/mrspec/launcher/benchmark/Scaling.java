package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileUtil;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "scale",
    description = "Run each pipeline in a 512 MB heap, on an input and on ten times as much.")
final class Scaling implements Callable<Integer> {
  @ParentCommand Race race;

  @Override
  public Integer call() throws IOException, InterruptedException {
    race.startTable(
        "Pipeline | %d MB, s | Peak, MiB | %d MB, s | Peak, MiB"
            .formatted(race.megabytes, 10 * race.megabytes));
    File result = new File(race.folder, "ours");
    Set<String> done = new HashSet<>();
    for (Shape shape : Shape.values()) {
      if (!race.wants(shape.label()) || shape.command.contains(" ") || !done.add(shape.command)) {
        continue;
      }
      StringBuilder row = new StringBuilder("| " + shape.command + " |");
      File input = shape.inputs(race).get(0);
      for (File each : List.of(input, tenTimes(input))) {
        FileUtil.fullyDelete(result);
        Timed timed =
            Timed.run(race.mrspec(shape.arguments(List.of(each), result)), "-Xmx512m", race.log);
        row.append(
            String.format(Locale.ROOT, " %.1f | %d |", timed.seconds(), timed.peakMegabytes()));
      }
      System.out.println(row);
    }
    return 0;
  }

  /** A folder of ten links to the input. */
  private File tenTimes(File input) throws IOException {
    File links = new File(race.folder, "links");
    FileUtil.fullyDelete(links);
    Files.createDirectories(links.toPath());
    for (int copy = 0; copy < 10; copy++) {
      Files.createSymbolicLink(new File(links, "copy" + copy).toPath(), input.toPath());
    }
    return links;
  }
}
