package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problems;
import java.util.Optional;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.SerializationFactory;

/** Refuses a job that could not read the typed records of a job before it. */
record HandOffs(Plan plan, PlannedJob job, Problems problems) {
  /** Avro's wrappers can be read only with schemas that are settings of the job that wrote them. */
  static boolean areAvro(RecordTypes types) {
    return types.classes().anyMatch(type -> type.getName().startsWith("org.apache.avro.mapred."));
  }

  void check() {
    for (PlannedSource source : job.sources()) {
      if (source.readsRecords()) {
        source.from().forEach(name -> check(plan.job(name), source.at()));
      }
    }
    job.carriedSource()
        .filter(PlannedSource::readsRecords)
        .ifPresent(source -> check(job, source.at()));
  }

  private void check(PlannedJob writer, Location at) {
    String refusal =
        "job '"
            + job.name()
            + "' can't take the records "
            + writer.output()
            + " of job '"
            + writer.name()
            + "'";
    if (areAvro(writer.output())) {
      Optional<String> format =
          writer
              .part(Role.OUTPUT_FORMAT)
              .map(part -> part.type().getName())
              .filter(name -> name.startsWith("org.apache.avro."));
      String cure =
          format
              .map(name -> "add input-format: " + name.replace("Output", "Input"))
              .orElse(
                  "give that job one of Avro's formats as its output-format, and this one the same as its input-format");
      problems.add(at, refusal + ", since Avro's pass only through files; " + cure);
      return;
    }
    writer
        .output()
        .classes()
        .filter(type -> !Writable.class.isAssignableFrom(type))
        .filter(type -> canSerialize(writer, type) && !canSerialize(job, type))
        .forEach(type -> problems.add(at, refusal + "; it needs that job's io.serializations too"));
  }

  private static boolean canSerialize(PlannedJob job, Class<?> type) {
    return new SerializationFactory(job.conf()).getSerialization(type) != null;
  }
}
