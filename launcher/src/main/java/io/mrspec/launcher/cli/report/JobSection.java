package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Counts;
import io.mrspec.launcher.report.JobResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.TaskCounter;

/** What the page shows of one job: its stages, reducers, rounds and counters. */
final class JobSection {
  private static final int MAX_COUNTERS = 200;

  /**
   * A reducer is skewed with this many times the mean of the others, if it has enough to matter.
   */
  private static final int SKEW_FACTOR = 2;

  private static final int MIN_SKEWED_RECORDS = 1000;

  private JobSection() {}

  static Map<String, Object> of(JobTotals job, int row) {
    boolean repeats = job.rounds().size() > 1;
    return Map.of(
        "row", row,
        "name", job.name(),
        "id", job.last().id(),
        "stages", stages(job),
        "saving", job.wasCombined() ? job.saving() : "",
        "leftOut", job.leftOut(),
        "reducers", job.isMapOnly() ? false : reducers(job.last().reducerRecords()),
        "rounds", repeats ? rounds(job.rounds()) : false,
        "usersCounters", counters(job.last(), true),
        "hadoopsCounters", counters(job.last(), false));
  }

  private static List<Object> stages(JobTotals job) {
    Map<String, Long> stages = new LinkedHashMap<>();
    stages.put("Read", job.recordsIn());
    stages.put("Mapped", job.mapped());
    if (job.wasCombined()) {
      stages.put("Combined", job.mapped() - job.savedByCombiner());
    }
    if (!job.isMapOnly()) {
      stages.put("Groups", job.last().counter(TaskCounter.REDUCE_INPUT_GROUPS));
      stages.put("Reduced", job.recordsOut());
    }
    long largest = Collections.max(stages.values());
    List<Object> bars = new ArrayList<>();
    stages.forEach(
        (stage, records) -> bars.add(BarChart.bar(stage, Counts.of(records), records, largest)));
    return bars;
  }

  private static Map<String, Object> reducers(List<Long> records) {
    long busiest = Collections.max(records);
    long total = 0;
    for (long count : records) {
      total += count;
    }
    boolean skewed =
        records.size() > 1
            && busiest >= MIN_SKEWED_RECORDS
            && busiest >= SKEW_FACTOR * (double) (total - busiest) / (records.size() - 1);
    String caption =
        records.size() == 1 || total == 0
            ? Counts.of(records.size(), "reducer") + " read " + Counts.of(total, "record")
            : "The busiest of "
                + Counts.of(records.size())
                + ", reducer "
                + records.indexOf(busiest)
                + ", read "
                + Figures.percent(busiest, total)
                + " of the records: "
                + Figures.tenths((double) busiest * records.size() / total)
                + " times an even share";
    return Map.of(
        "chart",
        BarChart.of("Reducer", 0, records, Counts::of),
        "caption",
        caption,
        "skewed",
        skewed);
  }

  private static Map<String, Object> rounds(List<JobResult> rounds) {
    List<Long> millis = new ArrayList<>();
    for (JobResult round : rounds) {
      millis.add(Math.round(round.seconds() * 1000));
    }
    return Map.of(
        "chart", BarChart.of("Round", 1, millis, time -> Figures.duration(time / 1000.0)),
        "slowest", Figures.duration(Collections.max(millis) / 1000.0));
  }

  /** The user's counters or all the others, by group; false if there are none. */
  private static Object counters(JobResult job, boolean users) {
    List<Object> groups = new ArrayList<>();
    int count = 0;
    for (var group : job.counters().entrySet()) {
      if (JobResult.isUsers(group.getKey()) != users) {
        continue;
      }
      List<Object> values = new ArrayList<>();
      for (var counter : group.getValue().entrySet()) {
        if (++count <= MAX_COUNTERS) {
          values.add(Map.of("name", counter.getKey(), "value", Counts.of(counter.getValue())));
        }
      }
      if (!values.isEmpty()) {
        String name = group.getKey();
        groups.add(
            Map.of(
                "name",
                users ? name : name.substring(name.lastIndexOf('.') + 1),
                "values",
                values));
      }
    }
    String more = count > MAX_COUNTERS ? Counts.of(count - MAX_COUNTERS) : "";
    return groups.isEmpty() ? false : Map.of("groups", groups, "more", more);
  }
}
