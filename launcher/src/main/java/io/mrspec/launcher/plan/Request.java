package io.mrspec.launcher.plan;

import io.mrspec.core.spec.JobSpec;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.SourceSpec;
import java.io.File;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/**
 * All that the user asked for, through the command line or the Java API.
 *
 * @param pipeline a spec's path, or a plugin's name for one
 * @param settings Hadoop settings, under {@code KEY} or {@code JOB:KEY}
 * @param cluster where to run; empty means in this process
 * @param workingFolder where relative local paths start
 */
public record Request(
    String pipeline,
    List<String> inputs,
    Optional<String> output,
    Map<String, String> params,
    Map<String, String> settings,
    Optional<Configuration> cluster,
    List<String> jars,
    Charset encoding,
    BadRecordLimit maxBadRecords,
    Set<Flag> flags,
    File workingFolder) {

  /** An option that is on or off. */
  public enum Flag {
    OVERWRITE,
    ALLOW_EMPTY,
    RESUME,
    KEEP,
    NO_COMBINER,
    NO_CHECK
  }

  public Request {
    inputs = List.copyOf(inputs);
    params = Collections.unmodifiableMap(new LinkedHashMap<>(params));
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    jars = List.copyOf(jars);
    flags = Set.copyOf(flags);
  }

  /** The parameters and the settings, among which secrets may be. */
  public Map<String, String> named() {
    Map<String, String> named = new HashMap<>(params);
    named.putAll(settings);
    return named;
  }

  /** The output as it was typed: here, or else in the spec. */
  Optional<Located<String>> outputOf(JobSpec spec) {
    return output.map(path -> new Located<>(path, Location.COMMAND)).or(spec::output);
  }

  /** The paths that a source reads as they were typed: its own, or those here, or the spec's. */
  public List<String> inputOf(SourceSpec source, JobSpec spec) {
    if (source.readsInput() && !inputs.isEmpty()) {
      return inputs;
    }
    return (source.readsInput() ? spec.input() : source.input())
        .stream().map(Located::value).toList();
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }
}
