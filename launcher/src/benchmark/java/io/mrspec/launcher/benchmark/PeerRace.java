package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/**
 * Runs mrspec, DuckDB and Polars in turns, and checks mrspec's answer against DuckDB's. Polars is
 * stopped once it has clearly lost to DuckDB, and only the faster of the two runs again.
 */
abstract class PeerRace implements Callable<Integer> {
  private static final double CLEARLY_SLOWER = 1.2;

  @Command(name = "race", description = "Race the pipelines for words, weather, flows and sorting.")
  static final class Pipelines extends PeerRace {
    @Override
    Contest[] contests() {
      return Shape.values();
    }
  }

  @Command(name = "tables", description = "Race table jobs.")
  static final class Tables extends PeerRace {
    @Override
    Contest[] contests() {
      return TableJob.values();
    }
  }

  @ParentCommand Race race;

  abstract Contest[] contests();

  @Override
  public Integer call() throws IOException, InterruptedException {
    race.startTable("Job | mrspec, s | DuckDB, s | Polars, s | Ratio");
    DoubleSummaryStatistics logs = new DoubleSummaryStatistics();
    for (Contest contest : contests()) {
      if (race.wants(contest.label())) {
        logs.accept(Math.log(run(contest)));
      }
    }
    System.out.printf(
        Locale.ROOT, "| geometric mean | | | | %.2f |%n", Math.exp(logs.getAverage()));
    return 0;
  }

  static List<String> peers(Race race, String verb, String job, File result, List<File> inputs) {
    return Stream.concat(
            Stream.of(race.python, "src/benchmark/python/peers.py", verb, job, result.getPath()),
            inputs.stream().map(File::getPath))
        .toList();
  }

  private double run(Contest contest) throws IOException, InterruptedException {
    List<File> inputs = contest.inputs(race);
    for (File input : inputs) {
      Storage.readThrough(input);
    }
    File ours = new File(race.folder, contest instanceof TableJob ? "ours.tsv" : "ours");
    File theirs = new File(race.folder, "theirs");
    List<String> mrspec = race.mrspec(contest.arguments(inputs, ours));
    List<String> duckDb = peers(race, "duckdb", contest.label(), theirs, inputs);
    List<String> polars = peers(race, "polars", contest.label(), theirs, inputs);

    double[] ourSeconds = new double[race.runs];
    double[] theirSeconds = new double[race.runs];
    ourSeconds[0] = seconds(mrspec, ours);
    double duckDbFirst = seconds(duckDb, theirs);
    contest.requireSame(ours, theirs);
    FileUtil.fullyDelete(theirs);
    double polarsFirst = Timed.within(CLEARLY_SLOWER * duckDbFirst, polars, race.log);
    boolean polarsLeads = polarsFirst < duckDbFirst;
    theirSeconds[0] = Math.min(duckDbFirst, polarsFirst);
    for (int run = 1; run < race.runs; run++) {
      ourSeconds[run] = seconds(mrspec, ours);
      theirSeconds[run] = seconds(polarsLeads ? polars : duckDb, theirs);
    }

    double best = Race.median(theirSeconds);
    double ratio = best / Race.median(ourSeconds);
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %s | %.2f |%n",
        contest.label(),
        cell(Race.median(ourSeconds)),
        cell(polarsLeads ? duckDbFirst : best),
        cell(polarsLeads ? best : polarsFirst),
        ratio);
    return ratio;
  }

  private double seconds(List<String> command, File result)
      throws IOException, InterruptedException {
    FileUtil.fullyDelete(result);
    return Timed.run(command, "", race.log).seconds();
  }

  private static String cell(double seconds) {
    return Double.isInfinite(seconds) ? "slower" : String.format(Locale.ROOT, "%.2f", seconds);
  }
}
