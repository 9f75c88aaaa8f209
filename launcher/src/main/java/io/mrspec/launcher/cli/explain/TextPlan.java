package io.mrspec.launcher.cli.explain;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.Column;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A plan for people: a block for each job, with its parts in the order in which records meet them.
 */
final class TextPlan {
  private static final int LABEL_WIDTH = 15;

  private final Plan plan;
  private final Wording wording;
  private final StringBuilder text = new StringBuilder();

  private TextPlan(Plan plan) {
    this.plan = plan;
    wording = new Wording(plan);
  }

  static String of(Plan plan) {
    TextPlan shown = new TextPlan(plan);
    shown.line(
        plan.spec().name()
            + (plan.spec().description().isEmpty()
                ? ""
                : ": " + plan.spec().description().strip()));
    plan.jobs().forEach(shown::job);
    return shown.text.toString().stripTrailing();
  }

  private void job(PlannedJob job) {
    line("");
    line("job " + job.name() + " (" + job.entry().at() + ")");
    for (int source = 0; source < job.sources().size(); source++) {
      source(job, source);
    }
    if (!job.isMapOnly()) {
      row("map output", job.mapOutput().toString());
      part(job, Role.PARTITIONER, job.reducers().orElse(2) > 1 ? "the key's hashCode" : "");
      part(job, Role.SORT, "the key's own order");
      part(job, Role.COMBINER, "");
      part(job, Role.GROUPING, "keys that the sort finds equal");
      part(job, Role.REDUCER, "none: records pass through");
    }
    row("reducers", Wording.reducers(job) + (job.isMapOnly() ? ", so there is no shuffle" : ""));
    row(
        "output",
        (job.columns().isPresent() ? "rows" : job.output().toString())
            + wording.destination(job).map(where -> ", published in " + where).orElse(""));
    job.columns().ifPresent(this::columns);
    part(job, Role.OUTPUT_FORMAT, "");
    row("waits for", String.join(", ", job.waitsFor()));
    job.entry().repeat().ifPresent(repeat -> row("repeat", Wording.of(repeat)));
    job.entry().configure().ifPresent(type -> row("configure", type.value()));
    rows(
        "files",
        job.sideFiles().stream().map(file -> file.name() + ": " + wording.origin(file)).toList());
    rows("settings", pairs(wording.values(job.settings()), " = "));
    List<String> fast = pairs(FastPaths.of(plan, job), ": ");
    rows("fast paths", fast.isEmpty() ? List.of("none") : fast);
    rows("left to Hadoop", List.copyOf(FastPaths.leftToHadoop(plan, job).values()));
  }

  private void source(PlannedJob job, int index) {
    PlannedSource source = job.sources().get(index);
    List<String> paths = wording.input(job, index);
    String what =
        source.from().isEmpty()
            ? (paths.isEmpty() ? "the input" : String.join(", ", paths))
            : (source.readsRecords() ? "the records of " : "the files of ")
                + String.join(", ", source.from());
    row("reads", what + ", as " + (job.columnsOf(index).isPresent() ? "rows" : source.types()));
    job.columnsOf(index).ifPresent(this::columns);
    source.inputFormat().ifPresent(this::part);
    source.mapper().ifPresentOrElse(this::part, () -> row("mapper", "none: records pass through"));
  }

  private void columns(List<Column> columns) {
    rows("", columns.stream().map(column -> "  " + column.name() + ": " + column.type()).toList());
  }

  private void part(PlannedJob job, Role role, String byDefault) {
    job.part(role).ifPresentOrElse(this::part, () -> row(role.key(), byDefault));
  }

  private void part(PlannedPart part) {
    String type = part.type().getName();
    List<String> lines =
        new ArrayList<>(List.of(part.name().equals(type) ? type : part.name() + " (" + type + ")"));
    Map<String, String> options = wording.values(part.options());
    options.values().removeIf(String::isEmpty);
    pairs(options, ": ").forEach(option -> lines.add("  " + option));
    rows(part.role().key(), lines);
  }

  private static List<String> pairs(Map<String, String> values, String between) {
    return values.entrySet().stream()
        .map(entry -> entry.getKey() + between + entry.getValue())
        .toList();
  }

  private void rows(String label, List<String> values) {
    for (int index = 0; index < values.size(); index++) {
      row(index == 0 ? label : "", values.get(index));
    }
  }

  private void row(String label, String value) {
    if (!value.isEmpty()) {
      line("  " + label + " ".repeat(LABEL_WIDTH - label.length()) + value);
    }
  }

  private void line(String line) {
    text.append(Shown.escaped(line)).append('\n');
  }
}
