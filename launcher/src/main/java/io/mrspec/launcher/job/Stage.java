package io.mrspec.launcher.job;

import java.util.List;
import java.util.Locale;

/**
 * A part of a job that has a fast path. Each names the families of settings that Hadoop's own code
 * reads there, and those among them that the fast path is known to reproduce, or that can't change
 * a result. Both are beginnings of {@code KEY=VALUE}.
 */
@SuppressWarnings("ImmutableEnumChecker") // the lists are from List.of
public enum Stage {
  /** The tasks as a whole, with the hosts around the user's classes. */
  JOB(
      "the job runs on stock Hadoop",
      List.of("mrspec.stock=", "mapreduce.map.skip.", "mapreduce.reduce.skip."),
      List.of(
          "mrspec.stock=false",
          "mapreduce.map.skip.maxrecords=0",
          "mapreduce.map.skip.proc-count.",
          "mapreduce.reduce.skip.maxgroups=0",
          "mapreduce.reduce.skip.proc-count.")),

  /** Text for which no input format is named. */
  READING(
      "Hadoop's own reader cuts the text into records",
      List.of("textinputformat.", "mapreduce.input.", "mapreduce.job.input.file."),
      List.of(
          "mapreduce.input.fileinputformat.",
          "mapreduce.input.pathFilter.",
          "mapreduce.input.keyvaluelinerecordreader.",
          "mapreduce.input.lineinputformat.",
          "mapreduce.input.multipleinputs.",
          "mapreduce.input.sequencefileinputfilter.")),

  /** The map side of the shuffle. */
  SORTING(
      "Hadoop's own collector sorts and combines the map output",
      List.of(
          "map.sort.",
          "mapreduce.job.encrypted-intermediate-data=",
          "mapreduce.job.map.output.",
          "mapreduce.map.combine.",
          "mapreduce.map.output.",
          "mapreduce.map.sort.",
          "mapreduce.task.io.",
          "mapreduce.task.local.output.",
          "mapreduce.task.spill."),
      List.of(
          "map.sort.class=org.apache.hadoop.util.QuickSort",
          "mapreduce.job.encrypted-intermediate-data=false",
          "mapreduce.map.combine.minspills=",
          "mapreduce.map.output.compress",
          "mapreduce.map.output.key.",
          "mapreduce.map.output.value.",
          "mapreduce.map.sort.spill.percent=",
          "mapreduce.task.io.sort.factor=",
          "mapreduce.task.io.sort.mb=",
          "mapreduce.task.spill.files.count.limit=-1")),

  /** The reduce side. The settings that tune Hadoop's fetchers and merges change no result. */
  SHUFFLE(
      "Hadoop's own shuffle feeds the reducers",
      List.of(
          "mapreduce.job.encrypted-intermediate-data=",
          "mapreduce.job.reduce.shuffle.",
          "mapreduce.task.local.output."),
      List.of("mapreduce.job.encrypted-intermediate-data=false")),

  /** What {@code TextOutputFormat} writes. */
  WRITING(
      "Hadoop's own writer writes the text",
      List.of("mapreduce.output."),
      List.of(
          "mapreduce.output.basename=",
          "mapreduce.output.fileoutputformat.compress=false",
          "mapreduce.output.fileoutputformat.compress.",
          "mapreduce.output.fileoutputformat.outputdir=",
          "mapreduce.output.textoutputformat.separator="));

  private final String onStock;
  private final List<String> families;
  private final List<String> safe;

  Stage(String onStock, List<String> families, List<String> safe) {
    this.onStock = onStock;
    this.families = families;
    this.safe = safe;
  }

  /** In lower case. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  String onStock() {
    return onStock;
  }

  boolean isBarredBy(String setting) {
    return startsWithAny(setting, families) && !startsWithAny(setting, safe);
  }

  private static boolean startsWithAny(String setting, List<String> starts) {
    for (String start : starts) {
      if (setting.startsWith(start)) {
        return true;
      }
    }
    return false;
  }
}
