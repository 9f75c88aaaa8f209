package io.mrspec.launcher.jar;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Location;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.report.JobResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;

/** A job that a driver has run, as an entry of a spec's {@code jobs}. */
final class RanJob {
  /** Of a job's keys. */
  static final int DEPTH = 2;

  private final DriverJob job;
  private final List<RanJob> earlier;
  private final JobConf conf;
  private final JobSettings settings;
  private final String name;
  private final JobPaths paths;

  RanJob(DriverJob job, List<RanJob> earlier, ClassLoader loader) {
    this.job = job;
    this.earlier = earlier;
    conf = new JobConf(job.asSubmitted());
    conf.setClassLoader(loader);
    PlainJob.nameDefaults(conf);
    settings = new JobSettings(conf);
    String plain = job.name().replaceAll("[^A-Za-z0-9_-]+", "-").replaceAll("^[-_]+|-+$", "");
    boolean isFree =
        plain.matches("(?!input$|job\\d+$).{1,40}")
            && earlier.stream().noneMatch(other -> other.name.equalsIgnoreCase(plain));
    name = isFree ? plain : "job" + (earlier.size() + 1);
    paths =
        new JobPaths(
            name, conf, job.folderTimes(), earlier.stream().map(other -> other.paths).toList());
  }

  boolean reads(RanJob other) {
    return paths.reads(other.paths);
  }

  Stream<Class<?>> classes() {
    return Stream.of(Role.values()).map(role -> PartKeys.uninitialized(conf, role));
  }

  JobConf conf() {
    return conf;
  }

  /** Settings that are not among the driver's {@code words} may be its own work. */
  void write(YamlLines lines, boolean publishes, List<String> words) {
    lines.item();
    lines.put(DEPTH, "name", name);
    paths.writeInputs(lines);
    for (Role role : Role.values()) {
      PartKeys.className(conf, role)
          .filter(
              part ->
                  role != Role.INPUT_FORMAT
                      && role != Role.MAPPER
                      && !PlainJob.isDefault(role, part))
          .ifPresent(part -> lines.put(DEPTH, role.key(), part));
    }
    if (conf.getNumReduceTasks() != 1) {
      lines.put(DEPTH, "reducers", conf.getNumReduceTasks());
    }
    Map<String, String> types = types();
    if (!types.isEmpty()) {
      lines.put(DEPTH, "types", types);
    }
    paths.writeSideFiles(lines);
    if (publishes) {
      lines.put(DEPTH, "publish", name);
    }
    Map<String, JobResult> results = new LinkedHashMap<>();
    earlier.forEach(other -> results.put(other.name, other.job.result().orElseThrow()));
    settings.write(lines, DEPTH, results, words);
  }

  /** Only those that the classes' generics leave open. A driver's others need not even be right. */
  private Map<String, String> types() {
    Map<String, String> types = new LinkedHashMap<>();
    boolean reduces = conf.getNumReduceTasks() > 0;
    boolean writesText =
        PartKeys.className(conf, Role.OUTPUT_FORMAT).orElseThrow().endsWith(".TextOutputFormat");
    if ((reduces || !writesText) && !declaresOutput(Role.MAPPER)) {
      types.put("map-key", conf.getMapOutputKeyClass().getName());
      types.put("map-value", conf.getMapOutputValueClass().getName());
    }
    if (reduces && !writesText && !declaresOutput(Role.REDUCER)) {
      types.put("key", conf.getOutputKeyClass().getName());
      types.put("value", conf.getOutputValueClass().getName());
    }
    return types;
  }

  private boolean declaresOutput(Role role) {
    return PlannedPart.of(role, PartKeys.uninitialized(conf, role), Location.COMMAND)
        .declaresOutput();
  }
}
