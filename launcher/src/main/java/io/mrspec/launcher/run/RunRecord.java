package io.mrspec.launcher.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.mrspec.core.spec.JobSpec;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.report.RunTotals;
import io.mrspec.launcher.run.output.ResultFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What is known of a run so far, for {@code _run.json} and for a status at any end. */
public final class RunRecord {
  /** How a run ended. */
  public enum State {
    SUCCEEDED,
    FAILED,
    REFUSED,
    STOPPED
  }

  private static final int VERSION = 1;

  private final long startedSecond = Instant.now().getEpochSecond();
  private final long startedNanos = System.nanoTime();
  private volatile Secrets secrets = Secrets.NONE;
  private String pipeline = "";
  private List<String> inputs = List.of();
  private Map<String, String> params = Map.of();
  private List<String> files = List.of();
  private List<JobResult> jobs = new ArrayList<>();
  private Optional<RunTotals> totals = Optional.empty();

  /** All that are known so far. */
  public Secrets secrets() {
    return secrets;
  }

  public void hide(Secrets known) {
    secrets = known;
  }

  /** Before the spec has been read, there is only the command to go by. */
  public synchronized void asked(String name, List<String> paths) {
    pipeline = name;
    inputs = List.copyOf(paths);
  }

  public synchronized void read(JobSpec spec, Request request) {
    secrets = Secrets.of(spec, request);
    params = secrets.parametersOf(spec);
    asked(
        spec.name(),
        spec.sources()
            .flatMap(source -> request.inputOf(source, spec).stream())
            .distinct()
            .toList());
  }

  public synchronized void add(JobResult job) {
    jobs.add(job);
  }

  synchronized void ranAll(RunResult run) {
    jobs = new ArrayList<>(run.jobs());
    totals = Optional.of(run.totals());
  }

  synchronized void wrote(List<String> paths) {
    files = paths;
  }

  double seconds() {
    return Math.round((System.nanoTime() - startedNanos) / 1e6) / 1e3;
  }

  /** Writes it as JSON, and closes the stream. An {@code ObjectMapper} would be slow to start. */
  public synchronized void write(State state, Optional<String> error, OutputStream out)
      throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeStringField("state", state.name().toLowerCase(Locale.ROOT));
      json.writeStringField("error", error.map(secrets::mask).orElse(null));
      json.writeStringField("pipeline", pipeline);
      json.writeStringField("started", started());
      json.writeNumberField("seconds", seconds());
      writeTexts("inputs", inputs.stream().map(secrets::mask).toList(), json);
      json.writeObjectFieldStart("params");
      for (var param : params.entrySet()) {
        json.writeStringField(param.getKey(), param.getValue());
      }
      json.writeEndObject();
      if (totals.isPresent()) {
        json.writeNumberField("inputRecords", totals.get().inputRecords());
        json.writeNumberField("badRecords", totals.get().badRecords());
      }
      writeTexts(ResultFiles.FIELD, state == State.SUCCEEDED ? files : List.of(), json);
      json.writeArrayFieldStart("jobs");
      for (JobResult job : jobs) {
        JobJson.write(job, secrets, json);
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  /** An {@code Instant} would load the formatters to print itself. This leaves out seconds of 0. */
  private String started() {
    LocalDateTime time = LocalDateTime.ofEpochSecond(startedSecond, 0, ZoneOffset.UTC);
    return time + (time.getSecond() == 0 ? ":00Z" : "Z");
  }

  private static void writeTexts(String field, List<String> texts, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (String text : texts) {
      json.writeString(text);
    }
    json.writeEndArray();
  }
}
