package io.mrspec.launcher.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.output.ResultFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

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
        JobJson.write(job, json);
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }
}
