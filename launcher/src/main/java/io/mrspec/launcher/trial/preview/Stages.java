package io.mrspec.launcher.trial.preview;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.Routing;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Written;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes one job's sample through its shuffle, and makes a table of each stage. */
final class Stages {
  private interface Showing<T> {
    List<Map<String, String>> cellsOf(List<T> shown) throws IOException, InterruptedException;
  }

  private final JobSample sample;
  private final PlannedJob job;
  private final Cells cells;
  private final int rows;
  private final Consumer<String> out;

  Stages(JobSample sample, int rows, Consumer<String> out) {
    this.sample = sample;
    this.job = sample.job();
    this.cells = new Cells(sample);
    this.rows = rows;
    this.out = out;
  }

  /** Shows the stages, and returns what stopped the job, if something did. */
  Optional<String> show() throws IOException, InterruptedException {
    List<SampledRecord> mapped = job.isMapOnly() ? sample.output().records() : sample.mapped();
    boolean hasTasks = SampledRecord.divide(mapped, SampledRecord::task).size() > 1;
    records(
        "mapped",
        job.sources().size() > 1 ? Optional.empty() : job.sources().get(0).mapper(),
        mapped,
        hasTasks ? "task" : "",
        job.isMapOnly() ? cells::ofResult : cells::ofShuffled);
    Optional<String> fault =
        sample.mapping().failure().map(TaskFailure::explanation).or(this::routingFault);
    if (job.isMapOnly() || (fault.isPresent() && (sample.hasWholeInput() || mapped.isEmpty()))) {
      return fault;
    }
    List<SampledRecord> shuffled = sample.sorted();
    if (job.part(Role.COMBINER).isPresent()) {
      Written combined = collect(shuffled);
      records(
          "combined",
          job.part(Role.COMBINER),
          combined.records(),
          hasTasks ? "task" : "",
          cells::ofShuffled);
      if (combined.failed()) {
        return combined.failure().map(TaskFailure::explanation);
      }
      shuffled = combined.records();
    }
    shuffle(shuffled);
    Written reduced = sample.reduce(shuffled);
    records(
        "reduced", job.part(Role.REDUCER), reduced.records(), reducerHeading(), cells::ofResult);
    if (!reduced.diverted().isEmpty()) {
      records("written to named outputs", Optional.empty(), reduced.diverted(), "", Cells::plain);
    }
    return fault.or(
        () ->
            reduced
                .failure()
                .filter(failure -> !reduced.wasCutShort())
                .map(TaskFailure::explanation));
  }

  private Optional<String> routingFault() {
    Routing routing = sample.routing();
    return routing
        .stray()
        .map(
            stray ->
                stray
                    .failure()
                    .map(TaskFailure::explanation)
                    .orElse(
                        "the key '"
                            + BadRecord.excerpt(stray.record().key().text())
                            + "' goes to partition "
                            + stray.record().partition()
                            + ", but there are "
                            + routing.reducers()
                            + " reducers"));
  }

  private Written collect(List<SampledRecord> records) throws IOException, InterruptedException {
    List<Written> tasks = new ArrayList<>();
    for (List<SampledRecord> ofTask : SampledRecord.divide(records, SampledRecord::task).values()) {
      tasks.add(sample.tasks().collect(ofTask));
    }
    return Written.by(tasks);
  }

  private void shuffle(List<SampledRecord> records) throws IOException, InterruptedException {
    List<SampledRecord> partitioned = new ArrayList<>();
    List<List<SampledRecord>> groups = new ArrayList<>();
    try (Sandbox sandbox = sample.tasks().open()) {
      for (List<SampledRecord> share :
          SampledRecord.divide(records, SampledRecord::partition).values()) {
        List<SampledRecord> sorted = RecordOrder.sorted(share, KeyOrder.sortOf(sandbox.conf()));
        partitioned.addAll(sorted);
        groups.addAll(RecordOrder.runs(sorted, KeyOrder.groupingOf(sandbox.conf())));
      }
    }
    boolean isDivided = sample.routing().reducers() > 1;
    String stage =
        "partitioned"
            + (isDivided ? by(job.part(Role.PARTITIONER)) : " to one reducer")
            + " and sorted";
    records(stage, job.part(Role.SORT), partitioned, reducerHeading(), cells::ofShuffled);
    table(
        "grouped" + by(job.part(Role.GROUPING)),
        "group",
        groups,
        reducerHeading(),
        group -> group.get(0).partition(),
        cells::ofGroups);
  }

  private void records(
      String stage,
      Optional<PlannedPart> part,
      List<SampledRecord> records,
      String heading,
      Showing<SampledRecord> showing)
      throws IOException, InterruptedException {
    table(
        stage + by(part),
        "record",
        records,
        heading,
        heading.equals("task") ? SampledRecord::task : SampledRecord::partition,
        showing);
  }

  /**
   * The first rows of each task or reducer, if {@code heading} names one; else just the first rows.
   */
  private <T> void table(
      String title,
      String noun,
      List<T> all,
      String heading,
      Function<T, Integer> owner,
      Showing<T> showing)
      throws IOException, InterruptedException {
    out.accept("");
    out.accept(
        Table.fit(Shown.escaped("  " + title + ": " + Counts.of(all.size(), noun)), Table.WIDTH));
    if (all.isEmpty()) {
      return;
    }
    Map<Integer, Integer> shownOf = new HashMap<>();
    int[] ranks =
        all.stream()
            .mapToInt(
                each -> shownOf.merge(heading.isEmpty() ? 0 : owner.apply(each), 1, Integer::sum))
            .toArray();
    List<T> first =
        IntStream.range(0, all.size())
            .boxed()
            .sorted(Comparator.comparingInt(index -> ranks[index]))
            .limit(rows)
            .sorted()
            .map(all::get)
            .toList();
    List<Map<String, String>> shown = showing.cellsOf(first);
    List<String> headings =
        shown.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    Table table = new Table(withFirst(heading, heading, headings));
    for (int index = 0; index < first.size(); index++) {
      Map<String, String> row = shown.get(index);
      table.add(
          withFirst(
              heading,
              owner.apply(first.get(index)).toString(),
              headings.stream().map(name -> row.getOrDefault(name, "")).toList()));
    }
    table.lines().forEach(out);
    if (all.size() > rows) {
      out.accept(String.format(Locale.ROOT, "    and %,d more", all.size() - rows));
    }
  }

  private static List<String> withFirst(String heading, String first, List<String> rest) {
    return heading.isEmpty() ? rest : Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private String reducerHeading() {
    return sample.routing().reducers() > 1 ? "reducer" : "";
  }

  private static String by(Optional<PlannedPart> part) {
    return part.map(named -> " by " + named.shortName()).orElse("");
  }
}
