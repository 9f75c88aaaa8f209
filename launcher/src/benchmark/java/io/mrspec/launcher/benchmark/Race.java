package io.mrspec.launcher.benchmark;

import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.testing.BenchmarkCluster;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times whole processes in turns, checks their answers, and prints a Markdown table. */
@Command(name = "benchmark", mixinStandardHelpOptions = true)
public final class Race {
  private static final String MRSPEC = new File("../mrspec").getAbsolutePath();

  @Option(names = "--mb", description = "The size of each input. Default: 500.")
  long megabytes = 500;

  @Option(names = "--runs", description = "Runs of each runner; the median counts. Default: 3.")
  int runs = 3;

  @Option(names = "--only", description = "A regular expression for the shapes to run.")
  Pattern only = Pattern.compile(".*");

  private final File folder = new File("target/benchmark/data").getAbsoluteFile();
  private final File ours = new File(folder, "ours");
  private final File theirs = new File(folder, "theirs");
  private final File log = new File(folder, "log");

  public static void main(String[] args) {
    System.exit(new CommandLine(new Race()).execute(args));
  }

  @Command(
      description = "Race the pipelines against DuckDB, and plain classes against their driver.")
  void race() throws IOException, InterruptedException {
    prepare("Shape | mrspec, s | DuckDB, s | Ratio");
    double logSum = 0;
    for (Shape shape : shapes()) {
      File input = shape.storage().folder(shape.data(), megabytes, folder);
      Storage.readThrough(input);
      String query =
          shape.query().replace("FILES", "'" + input.getPath().replace("'", "''") + "/*'");
      logSum +=
          Math.log(
              race(
                  shape.name(),
                  mrspec(shape.command(), input),
                  java(Peers.Duck.class, query, theirs.getPath()),
                  shape.tolerance()));
    }
    System.out.printf(
        Locale.ROOT, "| geometric mean | | | %.2f |%n", Math.exp(logSum / shapes().size()));
    if (only.matcher("driver").matches()) {
      prepare("Shape | mrspec, s | Driver, s | Ratio");
      File input = Storage.PLAIN.folder(Data.PROSE, megabytes, folder);
      List<String> command = mrspec("", input);
      command.set(
          2,
          Files.writeString(new File(folder, "plain.yaml").toPath(), Peers.Driver.SPEC).toString());
      race(
          "driver",
          command,
          java(Peers.Driver.class, input.getPath(), theirs.getPath()),
          BigDecimal.ZERO);
    }
  }

  @Command(
      description = "Run each pipeline in a 512 MB heap, on an input and on ten times as much.")
  void scale() throws IOException, InterruptedException {
    prepare(
        "Pipeline | "
            + megabytes
            + " MB, s | Peak, MiB | "
            + 10 * megabytes
            + " MB, s | Peak, MiB");
    Set<String> done = new HashSet<>();
    for (Shape shape :
        shapes().stream()
            .filter(each -> !each.command().contains(" ") && done.add(each.command()))
            .toList()) {
      StringBuilder row = new StringBuilder("| " + shape.command() + " |");
      File input = shape.storage().folder(shape.data(), megabytes, folder);
      for (File each : List.of(input, tenTimes(input))) {
        Timed timed = time(mrspec(shape.command(), each), ours, "-Xmx512m");
        row.append(
            String.format(Locale.ROOT, " %.1f | %d |", timed.seconds(), timed.peakMegabytes()));
      }
      System.out.println(row);
    }
  }

  @Command(description = "Race three pipelines against stock jobs on the mini cluster.")
  void cluster() throws IOException, InterruptedException {
    prepare("Job | mrspec, s | Stock Hadoop, s | Ratio");
    org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.OFF);
    try (BenchmarkCluster servers = new BenchmarkCluster()) {
      ClusterRace race = new ClusterRace(servers.view(), folder);
      for (ClusterRace.Entry entry : ClusterRace.ENTRIES) {
        if (!only.matcher(entry.name()).matches()) {
          continue;
        }
        race.load(
            entry, FileUtil.listFiles(Storage.PLAIN.folder(entry.data(), megabytes, folder))[0]);
        double[] ourSeconds = new double[runs];
        double[] theirSeconds = new double[runs];
        for (int run = 0; run < runs; run++) {
          ourSeconds[run] = Timed.run(race.ours(entry, MRSPEC), "", log).seconds();
          theirSeconds[run] = Timed.run(race.stock(entry), "", log).seconds();
        }
        race.requireSameAnswers(entry);
        printRow(entry.name(), ourSeconds, theirSeconds);
      }
    }
  }

  @Command(description = "Measure the inner loops with JMH.")
  void loops() throws IOException {
    org.openjdk.jmh.Main.main(new String[] {only.pattern()});
  }

  private double race(
      String name, List<String> ourCommand, List<String> theirCommand, BigDecimal tolerance)
      throws IOException, InterruptedException {
    double[] ourSeconds = new double[runs];
    double[] theirSeconds = new double[runs];
    for (int run = 0; run < runs; run++) {
      ourSeconds[run] = time(ourCommand, ours, "").seconds();
      theirSeconds[run] = time(theirCommand, theirs, "").seconds();
    }
    Answers.requireSame(ours, theirs, tolerance);
    return printRow(name, ourSeconds, theirSeconds);
  }

  private static double printRow(String name, double[] ourSeconds, double[] theirSeconds) {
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

  /** A folder of ten links to the input. */
  private File tenTimes(File input) throws IOException {
    File links = new File(folder, "links");
    FileUtil.fullyDelete(links);
    Files.createDirectories(links.toPath());
    for (int copy = 0; copy < 10; copy++) {
      Files.createSymbolicLink(new File(links, "copy" + copy).toPath(), input.toPath());
    }
    return links;
  }

  private List<Shape> shapes() {
    return Shape.ALL.stream().filter(shape -> only.matcher(shape.name()).matches()).toList();
  }

  /** Builds mrspec outside the timing, and starts a table. */
  private void prepare(String header) throws IOException, InterruptedException {
    Files.createDirectories(folder.toPath());
    Timed.run(List.of(MRSPEC, "--version"), "", log);
    System.out.println(
        "\n| " + header + " |\n|---|" + "--:|".repeat(header.split("\\|", -1).length - 1));
  }

  private Timed time(List<String> command, File result, String options)
      throws IOException, InterruptedException {
    FileUtil.fullyDelete(result);
    return Timed.run(command, options, log);
  }

  private List<String> mrspec(String pipeline, File input) {
    List<String> command = new ArrayList<>(List.of(MRSPEC, "run"));
    Collections.addAll(command, pipeline.split(" ", -1));
    Collections.addAll(command, "--local", "-i", input.getPath(), "-o", ours.getPath());
    return command;
  }

  /** DuckDB gets only its own jar, so that it is not slowed by Hadoop's. */
  private static List<String> java(Class<?> main, String... args) {
    String own =
        UserCode.locationOf(Race.class)
            + File.pathSeparator
            + UserCode.locationOf(org.duckdb.DuckDBDriver.class);
    String classPath = main == Peers.Duck.class ? own : System.getProperty("java.class.path");
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java", "-cp", classPath, main.getName()));
    Collections.addAll(command, args);
    return command;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().skip(values.length / 2).findFirst().orElseThrow();
  }
}
