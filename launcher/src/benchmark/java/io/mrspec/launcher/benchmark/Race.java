package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options and the folder that all benchmarks share. Each prints a Markdown table. */
@Command(
    name = "benchmark",
    mixinStandardHelpOptions = true,
    subcommands = {
      PeerRace.Pipelines.class,
      PeerRace.Tables.class,
      ProgramRace.class,
      Scaling.class,
      ClusterCommand.class
    })
public final class Race {
  @Option(names = "--mb", description = "The size of each input. Default: 500.")
  long megabytes = 500;

  @Option(names = "--runs", description = "Runs of each runner; the median counts. Default: 3.")
  int runs = 3;

  @Option(names = "--only", description = "A regular expression for the rows to run.")
  Pattern only = Pattern.compile(".*");

  @Option(names = "--mrspec", description = "The command to time. Default: the checkout's.")
  File mrspec = new File("../mrspec");

  @Option(
      names = "--python",
      description = "A Python that has duckdb and polars. Default: python3.")
  String python = "python3";

  final File folder = new File("target/benchmark/data").getAbsoluteFile();
  final File log = new File(folder, "log");

  public static void main(String[] args) {
    System.exit(new CommandLine(new Race()).execute(args));
  }

  @Command(description = "Measure the inner loops with JMH.")
  void loops() throws IOException {
    org.openjdk.jmh.Main.main(new String[] {only.pattern()});
  }

  boolean wants(String row) {
    return only.matcher(row).matches();
  }

  /** Builds mrspec outside the timing, and prints a table's header. */
  void startTable(String header) throws IOException, InterruptedException {
    Files.createDirectories(folder.toPath());
    Timed.run(mrspec(List.of("--version")), "", log);
    System.out.println(
        "\n| " + header + " |\n|---|" + "--:|".repeat(header.split("\\|", -1).length - 1));
  }

  List<String> mrspec(List<String> arguments) {
    return Stream.concat(Stream.of(mrspec.getAbsolutePath()), arguments.stream()).toList();
  }

  /** Prints the medians of two runners, and returns their ratio. */
  static double printRow(String name, double[] ourSeconds, double[] theirSeconds) {
    double ratio = median(theirSeconds) / median(ourSeconds);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %.2f | %.2f |%n",
        name,
        median(ourSeconds),
        median(theirSeconds),
        ratio);
    return ratio;
  }

  static double median(double[] values) {
    return Arrays.stream(values).sorted().skip(values.length / 2).findFirst().orElseThrow();
  }
}
