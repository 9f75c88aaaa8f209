package io.mrspec.launcher.cli.report;

import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.text.Counts;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * The figures of one job of the spec, for the summary and the page. Records are those of its last
 * round, which made its result; time, bad records and missing values are those of all rounds.
 */
record JobTotals(List<JobResult> rounds, String rejected) {
  /** One for each job, in the run's order. */
  static List<JobTotals> of(RunResult run, Secrets secrets) {
    Map<String, List<JobResult>> byName = new LinkedHashMap<>();
    for (JobResult job : run.jobs()) {
      byName
          .computeIfAbsent(job.name(), name -> new ArrayList<>())
          .add(secrets.hasValues() ? job.masked(secrets::maskValues) : job);
    }
    return byName.values().stream()
        .map(rounds -> new JobTotals(rounds, run.rejected().getName()))
        .toList();
  }

  JobResult last() {
    return rounds.get(rounds.size() - 1);
  }

  String name() {
    return last().name();
  }

  boolean isMapOnly() {
    return last().reducerRecords().isEmpty();
  }

  long recordsIn() {
    return last().counter(TaskCounter.MAP_INPUT_RECORDS);
  }

  long mapped() {
    return last().counter(TaskCounter.MAP_OUTPUT_RECORDS);
  }

  long recordsOut() {
    return last().recordsOut();
  }

  boolean wasCombined() {
    return last().counter(TaskCounter.COMBINE_INPUT_RECORDS) > 0;
  }

  /** The difference holds however often a record went through the combiner. */
  long savedByCombiner() {
    return last().counter(TaskCounter.COMBINE_INPUT_RECORDS)
        - last().counter(TaskCounter.COMBINE_OUTPUT_RECORDS);
  }

  /** What the combiner did, as a phrase that follows its name. */
  String saving() {
    long saved = savedByCombiner();
    if (saved < 0) {
      return "added " + Counts.of(-saved, "record");
    }
    return "saved "
        + Counts.of(saved)
        + " of "
        + Counts.of(mapped(), "mapped record")
        + " ("
        + Figures.percent(saved, mapped())
        + ")";
  }

  long badRecords() {
    return total(TaskSettings.BAD_RECORDS);
  }

  /** A phrase each for bad records, missing values and formulas, if there were any. */
  List<String> leftOut() {
    List<String> phrases = new ArrayList<>();
    if (badRecords() > 0) {
      phrases.add(Counts.of(badRecords(), "bad record") + " set aside in " + rejected);
    }
    long missing = total(TaskSettings.MISSING_VALUES);
    if (missing > 0) {
      phrases.add(Counts.of(missing, "missing value") + " left out");
    }
    long formulas = total(TableOutputFormat.FORMULAS_NEUTRALIZED);
    if (formulas > 0) {
      phrases.add(
          Counts.of(formulas, "formula")
              + " kept from running in a spreadsheet by a leading ' (formulas=keep writes none)");
    }
    return phrases;
  }

  /** The time that it took in this run, to which a reused round adds nothing. */
  double seconds() {
    double seconds = 0;
    for (JobResult round : rounds) {
      seconds += round.reused() ? 0 : round.seconds();
    }
    return seconds;
  }

  /** Such as {@code 1.2 s}, {@code reused} or {@code 9 rounds, 4 reused, 1.2 s}. */
  String timing() {
    int reused = 0;
    for (JobResult round : rounds) {
      reused += round.reused() ? 1 : 0;
    }
    String repeats = last().round() == 0 ? "" : Counts.of(rounds.size(), "round") + ", ";
    if (reused == rounds.size()) {
      return repeats + "reused";
    }
    return repeats + (reused == 0 ? "" : reused + " reused, ") + Figures.duration(seconds());
  }

  private long total(String counter) {
    long total = 0;
    for (JobResult round : rounds) {
      total += round.counter(TaskSettings.COUNTER_GROUP, counter);
    }
    return total;
  }
}
