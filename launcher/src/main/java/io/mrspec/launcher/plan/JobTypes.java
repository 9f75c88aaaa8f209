package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The classes of what one job's mappers write, and of its result. */
record JobTypes(RecordTypes mapOutput, RecordTypes output) {
  static final JobTypes UNKNOWN = new JobTypes(RecordTypes.UNKNOWN, RecordTypes.UNKNOWN);

  private static final String MAP_KEY = MRJobConfig.MAP_OUTPUT_KEY_CLASS;
  private static final String MAP_VALUE = MRJobConfig.MAP_OUTPUT_VALUE_CLASS;
  private static final String KEY = MRJobConfig.OUTPUT_KEY_CLASS;
  private static final String VALUE = MRJobConfig.OUTPUT_VALUE_CLASS;

  /** Hadoop's setting for each key of a spec's {@code types}. */
  static final Map<String, String> SETTINGS =
      Map.of("map-key", MAP_KEY, "map-value", MAP_VALUE, "key", KEY, "value", VALUE);

  /**
   * Follows the types through a job, and sets in its draft those that nobody has stated.
   *
   * @param parts all but its mappers and input formats
   */
  static JobTypes infer(
      JobDraft draft, List<PlannedSource> sources, Map<Role, PlannedPart> parts, TypeFlow flow) {
    RecordTypes stated = draft.stated(KEY, VALUE);
    RecordTypes mapped = mapped(draft, sources, flow);
    PlannedPart reducer = parts.get(Role.REDUCER);
    // As in Hadoop, map output types that nothing else gives are the job's output types.
    RecordTypes mapOutput =
        (reducer == null ? mapped : mapped.or(new Signature(reducer).declared())).or(stated);
    RecordTypes output = flow.output(parts, mapOutput, stated);
    Optional.ofNullable(parts.get(Role.OUTPUT_FORMAT))
        .ifPresent(format -> flow.checkOutputFormat(format, output));
    draft.infer(MAP_KEY, MAP_VALUE, mapOutput);
    draft.infer(KEY, VALUE, output);
    return new JobTypes(mapOutput, output);
  }

  Stream<Class<?>> classes() {
    return Stream.concat(mapOutput.classes(), output.classes());
  }

  /** A map runner writes what it likes, whatever the job's mapper takes or gives. */
  private static RecordTypes mapped(JobDraft draft, List<PlannedSource> sources, TypeFlow flow) {
    RecordTypes stated = draft.stated(MAP_KEY, MAP_VALUE);
    Optional<Class<?>> runner =
        PartKeys.hasRunner(draft.conf()) ? draft.classIn(PartKeys.RUNNER) : Optional.empty();
    return runner
        .filter(MapRunnable.class::isAssignableFrom)
        .map(type -> new Signature(type, MapRunnable.class).output(RecordTypes.UNKNOWN))
        .map(own -> stated.or(own).or(flow.unheard().mapOutput(sources, stated)))
        .orElseGet(() -> flow.mapOutput(sources, stated));
  }
}
