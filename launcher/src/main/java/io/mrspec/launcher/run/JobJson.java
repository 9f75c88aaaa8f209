package io.mrspec.launcher.run;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.JobResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A finished job, as {@code _run.json} and a checkpoint have it. */
final class JobJson {
  private JobJson() {}

  static void write(JobResult result, Secrets secrets, JsonGenerator json) throws IOException {
    JobResult job = secrets.hasValues() ? result.masked(secrets::maskValues) : result;
    json.writeStartObject();
    json.writeStringField("name", job.name());
    if (job.round() > 0) {
      json.writeNumberField("round", job.round());
    }
    json.writeStringField("id", job.id());
    json.writeStringField("state", job.reused() ? "reused" : "succeeded");
    json.writeNumberField("seconds", job.seconds());
    json.writeArrayFieldStart("reducerRecords");
    for (long records : job.reducerRecords()) {
      json.writeNumber(records);
    }
    json.writeEndArray();
    json.writeObjectFieldStart("counters");
    for (var group : job.counters().entrySet()) {
      json.writeObjectFieldStart(group.getKey());
      for (var counter : group.getValue().entrySet()) {
        json.writeNumberField(counter.getKey(), counter.getValue());
      }
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  /** Reads what {@link #write} wrote, as a job that is reused. */
  static JobResult readReused(JsonNode job) {
    Map<String, Map<String, Long>> counters = new HashMap<>();
    for (var group : job.path("counters").properties()) {
      Map<String, Long> values = new HashMap<>();
      group
          .getValue()
          .properties()
          .forEach(counter -> values.put(counter.getKey(), counter.getValue().asLong()));
      counters.put(group.getKey(), values);
    }
    List<Long> reducerRecords = new ArrayList<>();
    job.path("reducerRecords").forEach(records -> reducerRecords.add(records.asLong()));
    return new JobResult(
        job.path("name").asText(),
        job.path("round").asInt(),
        job.path("id").asText(),
        true,
        job.path("seconds").asDouble(),
        counters,
        reducerRecords);
  }
}
