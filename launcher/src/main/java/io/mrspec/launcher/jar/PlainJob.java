package io.mrspec.launcher.jar;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Location;
import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.plan.RecordTypes;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.submit.SideFiles;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Reads a configuration that Hadoop's client has written for a driver's job. */
final class PlainJob {
  /** The classes that Hadoop takes where a job names none. */
  private static final Map<Role, Class<?>> DEFAULTS =
      Map.of(
          Role.INPUT_FORMAT, TextInputFormat.class,
          Role.MAPPER, Mapper.class,
          Role.REDUCER, Reducer.class,
          Role.OUTPUT_FORMAT, TextOutputFormat.class);

  private static final Map<Role, Class<?>> OLD_DEFAULTS =
      Map.of(
          Role.INPUT_FORMAT, org.apache.hadoop.mapred.TextInputFormat.class,
          Role.MAPPER, IdentityMapper.class,
          Role.REDUCER, IdentityReducer.class,
          Role.OUTPUT_FORMAT, org.apache.hadoop.mapred.TextOutputFormat.class);

  private PlainJob() {}

  /**
   * Leaves each role with just the class that Hadoop would run. Hadoop tells the two APIs apart by
   * two flags, and the hosts do by the keys that are set.
   */
  static void nameDefaults(JobConf conf) {
    boolean isMapOnly = conf.getNumReduceTasks() == 0;
    for (Role role : Role.values()) {
      boolean isOld =
          switch (role) {
            case INPUT_FORMAT, MAPPER, PARTITIONER, SORT, GROUPING -> !conf.getUseNewMapper();
            case COMBINER -> conf.get(PartKeys.old(role)) != null;
            case REDUCER, OUTPUT_FORMAT ->
                !(isMapOnly ? conf.getUseNewMapper() : conf.getUseNewReducer());
          };
      String key = isOld ? PartKeys.old(role) : PartKeys.current(role);
      Class<?> usual = (isOld ? OLD_DEFAULTS : DEFAULTS).get(role);
      String name = conf.get(key, usual == null ? null : usual.getName());
      conf.unset(PartKeys.old(role));
      conf.unset(PartKeys.current(role));
      boolean isUsed =
          switch (role) {
            case INPUT_FORMAT, MAPPER, OUTPUT_FORMAT -> true;
            case PARTITIONER -> conf.getNumReduceTasks() > 1;
            default -> !isMapOnly;
          };
      if (name != null && isUsed) {
        conf.set(key, name);
      }
    }
  }

  /** The job as the checks want it, after {@link #nameDefaults}. */
  static PlannedJob describe(String name, JobConf conf) {
    Location at = Location.COMMAND;
    Map<Role, PlannedPart> parts = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      Class<?> type = PartKeys.uninitialized(conf, role);
      if (type != Object.class && (role == Role.INPUT_FORMAT || type != DEFAULTS.get(role))) {
        parts.put(role, PlannedPart.of(role, type, at));
      }
    }
    PlannedSource source =
        new PlannedSource(
            List.of(),
            Optional.empty(),
            Optional.ofNullable(parts.remove(Role.INPUT_FORMAT)),
            Optional.ofNullable(parts.remove(Role.MAPPER)),
            new RecordTypes(Optional.empty(), Optional.empty()),
            false,
            at);
    return new PlannedJob(
        JobEntry.named(name, at),
        conf,
        List.of(source),
        parts,
        RecordTypes.of(conf.getMapOutputKeyClass(), conf.getMapOutputValueClass()),
        RecordTypes.of(conf.getOutputKeyClass(), conf.getOutputValueClass()),
        OptionalInt.of(conf.getNumReduceTasks()),
        List.of(),
        List.of(),
        Map.of(),
        Optional.empty());
  }

  /**
   * Leaves the cache a plain list of files, and returns the jars that it adds to the tasks' class
   * path, on the local disk.
   */
  static List<File> takeOverCache(JobConf conf, Scratch scratch) throws IOException {
    List<File> jars = new ArrayList<>();
    for (Path jar : addedJars(conf)) {
      jars.add(SideFiles.local(jar, conf, scratch));
    }
    // Hadoop's client has added these to the cache already.
    Stream.of(CacheEntry.GENERIC_JARS, CacheEntry.GENERIC_FILES, CacheEntry.GENERIC_ARCHIVES)
        .forEach(conf::unset);
    String[] listed = conf.getTrimmedStrings(MRJobConfig.CACHE_FILES);
    List<String> entries = new ArrayList<>();
    for (String text : listed) {
      Path path = CacheEntry.parse(text, conf).path();
      if (!path.getName().equals("*")) {
        entries.add(text);
        continue;
      }
      for (FileStatus file : path.getFileSystem(conf).listStatus(path.getParent())) {
        entries.add(new CacheEntry(file.getPath().getName(), file.getPath()).uri());
      }
    }
    TaskSettings.apply(conf, Map.of(MRJobConfig.CACHE_FILES, String.join(",", entries)));
    return jars;
  }

  /** What a job adds to its tasks' class path. Of a jar and its staged copy, the jar itself. */
  static List<Path> addedJars(JobConf conf) throws IOException {
    Map<String, Path> jars = new LinkedHashMap<>();
    for (String key :
        List.of(
            CacheEntry.GENERIC_JARS, MRJobConfig.CLASSPATH_FILES, MRJobConfig.CLASSPATH_ARCHIVES)) {
      for (String text : conf.getTrimmedStrings(key)) {
        Path jar =
            key.equals(CacheEntry.GENERIC_JARS)
                ? CacheEntry.parse(text, conf).path()
                : new Path(text);
        jars.putIfAbsent(jar.getName(), jar);
      }
    }
    return List.copyOf(jars.values());
  }

  static boolean isDefault(Role role, String className) {
    Class<?> usual = DEFAULTS.get(role);
    return usual != null && usual.getName().equals(className);
  }
}
