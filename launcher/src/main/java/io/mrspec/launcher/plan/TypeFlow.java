package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problems;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Follows key and value types through one job's parts, and notes where they disagree. */
final class TypeFlow {
  private final JobEntry job;
  private final Problems problems;

  TypeFlow(JobEntry job, Problems problems) {
    this.job = job;
    this.problems = problems;
  }

  /** One whose findings nobody hears. */
  TypeFlow unheard() {
    return new TypeFlow(job, new Problems());
  }

  /** What the mappers write. {@code stated} types win over those that generics give. */
  RecordTypes mapOutput(List<PlannedSource> sources, RecordTypes stated) {
    RecordTypes agreed = RecordTypes.UNKNOWN;
    for (PlannedSource source : sources) {
      RecordTypes written =
          stated.or(
              source
                  .mapper()
                  .map(mapper -> through(mapper, source, stated))
                  .orElse(source.types()));
      if (source.mapper().isEmpty() && stated.contradict(source.types())) {
        refuse(
            source.at(),
            "with no mapper the map output is "
                + source.types()
                + ", not "
                + stated
                + " as 'types' says");
      }
      if (written.contradict(agreed)) {
        refuse(
            source.at(),
            "all inputs must give the same types, but one gives "
                + agreed
                + " and this one "
                + written);
      }
      agreed = agreed.or(written);
    }
    return agreed;
  }

  /**
   * Checks all that lies between the mappers and the output format, and returns the job's output.
   */
  RecordTypes output(Map<Role, PlannedPart> parts, RecordTypes mapOutput, RecordTypes stated) {
    RecordTypes output = mapOutput;
    for (PlannedPart part : parts.values()) {
      if (part.role() == Role.OUTPUT_FORMAT) {
        continue;
      }
      Signature signature = new Signature(part);
      if (!signature.accepts(mapOutput)) {
        refuse(
            part.at(),
            part
                + " takes "
                + signature.takes()
                + ", but the map output is "
                + mapOutput
                + hintForInts(signature, mapOutput));
      } else if (part.role() == Role.COMBINER
          && signature.output(mapOutput).contradict(mapOutput)) {
        refuse(
            part.at(),
            part
                + " writes "
                + signature.output(mapOutput)
                + ", but a combiner must write the types that it reads, "
                + mapOutput);
      }
      output = part.role() == Role.REDUCER ? signature.output(mapOutput) : output;
    }
    return stated.or(output);
  }

  /** Most textbook mappers count in ints, and most sums take longs. */
  private static String hintForInts(Signature signature, RecordTypes mapOutput) {
    return mapOutput.value().equals(Optional.of(IntWritable.class))
            && signature.declared().value().equals(Optional.of(LongWritable.class))
        ? "; write LongWritables, or add up ints with '" + HadoopParts.INT_SUM.name() + "'"
        : "";
  }

  void checkOutputFormat(PlannedPart format, RecordTypes output) {
    Signature signature = new Signature(format);
    if (!signature.accepts(output)) {
      refuse(
          format.at(), format + " takes " + signature.takes() + ", but the job writes " + output);
    }
  }

  private RecordTypes through(PlannedPart mapper, PlannedSource source, RecordTypes stated) {
    Signature signature = new Signature(mapper);
    if (!signature.accepts(source.types())) {
      refuse(
          mapper.at(),
          mapper + " takes " + signature.takes() + ", but " + origin(source, signature));
    }
    RecordTypes written = signature.output(source.types());
    if (!isSubtype(stated.key(), written.key()) || !isSubtype(stated.value(), written.value())) {
      refuse(
          mapper.at(),
          mapper + " writes " + written + ", but the job's map output is set to " + stated);
    }
    return written;
  }

  private static boolean isSubtype(Optional<Class<?>> stated, Optional<Class<?>> declared) {
    return stated.isEmpty() || declared.isEmpty() || declared.get().isAssignableFrom(stated.get());
  }

  private static String origin(PlannedSource source, Signature mapper) {
    if (!source.readsRecords()) {
      return source
          .inputFormat()
          .map(format -> format + " gives " + source.types())
          .orElse(
              "text is read as "
                  + source.types()
                  + ": an offset and a line; for other types, name an input-format");
    }
    Class<?> format =
        mapper.accepts(RecordTypes.LINES) || !mapper.accepts(RecordTypes.of(Text.class, Text.class))
            ? TextInputFormat.class
            : org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat.class;
    return "job '"
        + String.join("' and '", source.from())
        + "' writes "
        + source.types()
        + ". Jobs chain: one with no 'from' reads the job above it. To read the pipeline's input (-i) instead, add 'from: input'. Only if that job's result is meant, as lines of text, add input-format: "
        + format.getName();
  }

  private void refuse(Location at, String message) {
    problems.add(at, "job '" + job.name() + "': " + message);
  }
}
