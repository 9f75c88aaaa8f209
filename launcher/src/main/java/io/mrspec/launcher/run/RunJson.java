package io.mrspec.launcher.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.output.ResultFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The format of {@code _run.json}. It is streamed: an {@code ObjectMapper} is slow to start. */
final class RunJson {
  private static final int VERSION = 1;

  private RunJson() {}

  /** Writes the file, and closes the stream. */
  static void write(RunResult run, List<String> files, OutputStream out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeStringField("pipeline", run.pipeline());
      json.writeArrayFieldStart(ResultFiles.FIELD);
      for (String file : files) {
        json.writeString(file);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("jobs");
      for (JobResult job : run.jobs()) {
        writeJob(job, json);
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  static void writeJob(JobResult job, JsonGenerator json) throws IOException {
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

  /** Reads what {@link #writeJob} wrote, as a job that is reused. */
  static JobResult readReusedJob(JsonNode job) {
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
