package io.mrspec.launcher.benchmark;

import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.examples.ExampleDriver;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.RunJar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import textbook.Textbook;

/** Runs unchanged programs under {@code mrspec jar} and on Hadoop's defaults, in turns. */
@Command(name = "programs", description = "Race programs under 'mrspec jar' against stock Hadoop.")
final class ProgramRace implements Callable<Integer> {
  private static final String TEXTBOOK = "src/benchmark/java/textbook/Textbook.java";
  private static final String TERASORT = "terasort";
  private static final int TERASORT_ROWS_PER_MEGABYTE = 10_000;

  /** One of Hadoop's examples, or a job of {@link Textbook}. */
  private record Program(String name, boolean isExample, Data data, List<String> more) {
    Program(String name, boolean isExample, Data data) {
      this(name, isExample, data, List.of());
    }
  }

  private static final List<Program> PROGRAMS =
      List.of(
          new Program("wordcount", true, Data.PROSE),
          new Program("grep", true, Data.PROSE, List.of("q[a-z]+z")),
          new Program("wordmedian", true, Data.PROSE),
          new Program("secondarysort", true, Data.NUMBERED),
          new Program(TERASORT, true, Data.RECORDS),
          new Program("means", false, Data.STATIONS),
          new Program("ranking", false, Data.SCORES),
          new Program("traffic", false, Data.GATEWAY));

  @ParentCommand Race race;

  @Option(names = "--stock-runs", description = "Fewer runs for Hadoop, which takes far longer.")
  int stockRuns = Integer.MAX_VALUE;

  private final String examples = UserCode.locationOf(ExampleDriver.class).getPath();

  @Override
  public Integer call() throws IOException, InterruptedException {
    race.startTable("Program | mrspec, s | Hadoop, s | Ratio");
    DoubleSummaryStatistics logs = new DoubleSummaryStatistics();
    for (Program program : PROGRAMS) {
      if (race.wants(program.name)) {
        logs.accept(Math.log(run(program)));
      }
    }
    System.out.printf(Locale.ROOT, "| geometric mean | | | %.2f |%n", Math.exp(logs.getAverage()));
    return 0;
  }

  private double run(Program program) throws IOException, InterruptedException {
    File input = inputOf(program);
    Storage.readThrough(input);
    File ours = new File(race.folder, "ours");
    File theirs = new File(race.folder, "theirs");
    List<String> mrspec =
        race.mrspec(List.of("jar", "--local", program.isExample ? examples : TEXTBOOK));
    double[] ourSeconds = new double[race.runs];
    double[] theirSeconds = new double[Math.min(stockRuns, race.runs)];
    for (int run = 0; run < race.runs; run++) {
      ourSeconds[run] = seconds(mrspec, program, input, ours);
      if (run < theirSeconds.length) {
        theirSeconds[run] = seconds(stock(program), program, input, theirs);
      }
    }
    requireSame(program, ours, theirs);
    return Race.printRow(program.name, ourSeconds, theirSeconds);
  }

  private File inputOf(Program program) throws IOException, InterruptedException {
    if (!program.name.equals(TERASORT)) {
      return Storage.PLAIN.folder(program.data, race.megabytes, race.folder);
    }
    File input = new File(race.folder, "teragen-" + race.megabytes);
    if (!new File(input, "_SUCCESS").exists()) {
      FileUtil.fullyDelete(input);
      String rows = Long.toString(race.megabytes * TERASORT_ROWS_PER_MEGABYTE);
      Timed.run(
          race.mrspec(List.of("jar", "--local", examples, "teragen", rows, input.getPath())),
          "",
          race.log);
      Storage.sync(new File(input, "part-m-00000"));
    }
    return input;
  }

  private double seconds(List<String> runner, Program program, File input, File result)
      throws IOException, InterruptedException {
    FileUtil.fullyDelete(result);
    List<String> command = new ArrayList<>(runner);
    command.addAll(List.of(program.name, input.getPath(), result.getPath()));
    command.addAll(program.more);
    return Timed.run(command, "", race.log).seconds();
  }

  /** Hadoop gets the libraries of this process, and nothing of mrspec. */
  private List<String> stock(Program program) {
    String libraries =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> new File(entry).getName().matches("(?!mrspec).*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    String java = System.getProperty("java.home") + "/bin/java";
    String withTextbook = UserCode.locationOf(Textbook.class) + File.pathSeparator + libraries;
    return program.isExample
        ? List.of(java, "-cp", libraries, RunJar.class.getName(), examples)
        : List.of(java, "-cp", withTextbook, Textbook.class.getName());
  }

  private static void requireSame(Program program, File ours, File theirs) throws IOException {
    String part = "part-r-00000";
    if (program.name.equals("grep")) {
      // It sorts by count alone.
      Answers.requireSameInAnyOrder(ours, theirs);
    } else if (!program.name.equals(TERASORT)) {
      Answers.requireSame(ours, theirs, BigDecimal.ZERO);
    } else if (!FileUtils.contentEquals(new File(ours, part), new File(theirs, part))) {
      throw new IOException("the sorted files differ");
    }
  }
}
