package io.mrspec.launcher.cli.explain;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mrspec.core.row.Column;
import io.mrspec.core.spec.RepeatSpec;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.plan.RecordTypes;
import java.util.List;
import java.util.stream.Collectors;

/** A plan for programs. Its keys are those of a spec wherever a spec has one. */
final class JsonPlan {
  private final Plan plan;
  private final Wording wording;

  private JsonPlan(Plan plan) {
    this.plan = plan;
    wording = new Wording(plan);
  }

  static String of(Plan plan) {
    ObjectNode root = new ObjectMapper().createObjectNode();
    root.put("version", 1)
        .put("name", plan.spec().name())
        .put("description", plan.spec().description());
    ArrayNode jobs = root.putArray("jobs");
    JsonPlan shown = new JsonPlan(plan);
    plan.jobs().forEach(job -> shown.job(job, jobs.addObject()));
    // Jackson escapes only the control characters that JSON forbids.
    return root.toPrettyString().lines().map(Shown::escaped).collect(Collectors.joining("\n"));
  }

  private void job(PlannedJob job, ObjectNode json) {
    json.put("name", job.name());
    ArrayNode inputs = json.putArray("inputs");
    for (int index = 0; index < job.sources().size(); index++) {
      PlannedSource source = job.sources().get(index);
      ObjectNode input =
          inputs
              .addObject()
              .putPOJO("from", source.from())
              .putPOJO("input", wording.input(job, index));
      types(source.types(), "", input.putObject("types"));
      job.columnsOf(index).ifPresent(columns -> columns(columns, input));
      source.inputFormat().ifPresent(format -> part(format, input));
      source.mapper().ifPresent(mapper -> part(mapper, input));
    }
    job.parts().values().forEach(part -> part(part, json));
    ObjectNode types = json.putObject("types");
    types(job.mapOutput(), "map-", types);
    types(job.output(), "", types);
    job.columns().ifPresent(columns -> columns(columns, json));
    job.reducers()
        .ifPresentOrElse(count -> json.put("reducers", count), () -> json.put("reducers", "auto"));
    plan.publishedAs(job).ifPresent(name -> json.put("publish", name));
    job.entry().repeat().ifPresent(repeat -> repeat(repeat, json.putObject("repeat")));
    job.entry().configure().ifPresent(type -> json.put("configure", type.value()));
    ObjectNode files = json.putObject("files");
    job.sideFiles().forEach(file -> files.put(wording.masked(file.name()), wording.origin(file)));
    json.putPOJO("conf", wording.values(job.settings()))
        .putPOJO("waits-for", job.waitsFor())
        .putPOJO("fast-paths", FastPaths.of(plan, job).keySet())
        .putPOJO("left-to-hadoop", FastPaths.leftToHadoop(plan, job));
  }

  private void part(PlannedPart part, ObjectNode owner) {
    owner
        .putObject(part.role().key())
        .put("use", wording.masked(part.name()))
        .put("class", part.type().getName())
        .putPOJO("options", wording.values(part.options()));
  }

  private void columns(List<Column> columns, ObjectNode owner) {
    ArrayNode json = owner.putArray("columns");
    columns.forEach(
        column ->
            json.addObject()
                .put("name", wording.masked(column.name()))
                .put("type", column.type().toString()));
  }

  private static void types(RecordTypes types, String prefix, ObjectNode json) {
    json.put(prefix + "key", types.key().map(Class::getName).orElse(null));
    json.put(prefix + "value", types.value().map(Class::getName).orElse(null));
  }

  private static void repeat(RepeatSpec repeat, ObjectNode json) {
    json.put("max", repeat.max());
    repeat
        .until()
        .ifPresent(
            until ->
                json.putObject("until")
                    .put("counter", until.counter().toString())
                    .put("below", until.below()));
  }
}
