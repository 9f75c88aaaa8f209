package io.mrspec.launcher.jar;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.submit.JobResult;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;

/** A job that a driver has run, as an entry of a spec's {@code jobs}. */
final class RanJob {
  private static final int DEPTH = 2;

  /** Some paths with their own format and mapper, or with the job's. */
  private record Input(List<Path> paths, Optional<String> format, Optional<String> mapper) {}

  private final DriverJob job;
  private final List<RanJob> earlier;
  private final JobConf conf;
  private final JobSettings settings;
  private final String name;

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
  }

  Stream<Class<?>> classes() {
    return Stream.of(Role.values()).map(role -> PartKeys.uninitialized(conf, role));
  }

  List<File> libraries() throws IOException {
    List<File> jars = new ArrayList<>();
    for (String text : conf.getTrimmedStrings(PlainJob.LIBJARS)) {
      jars.add(new File(CacheEntry.parse(text, conf).path().toUri().getPath()));
    }
    return jars;
  }

  boolean reads(RanJob other) {
    return Stream.concat(
            inputs().stream().flatMap(input -> input.paths().stream()),
            sideFiles().stream().map(CacheEntry::path))
        .anyMatch(path -> writerOf(path).filter(other::equals).isPresent());
  }

  /** Settings that are not among the driver's {@code words} may be its own work. */
  void write(YamlLines lines, boolean publishes, List<String> words) {
    lines.item();
    lines.put(DEPTH, "name", name);
    writeInputs(lines);
    for (Role role : Role.values()) {
      PartKeys.className(conf, role)
          .filter(
              part -> role != Role.INPUT_FORMAT && role != Role.MAPPER && !isDefault(role, part))
          .ifPresent(part -> lines.put(DEPTH, role.key(), part));
    }
    if (conf.getNumReduceTasks() != 1) {
      lines.put(DEPTH, "reducers", conf.getNumReduceTasks());
    }
    Map<String, String> types = types();
    if (!types.isEmpty()) {
      lines.put(DEPTH, "types", types);
    }
    if (!sideFiles().isEmpty()) {
      lines.put(DEPTH, "files", sideFiles().stream().map(file -> sideFile(file, lines)).toList());
    }
    if (publishes) {
      lines.put(DEPTH, "publish", name);
    }
    Map<String, JobResult> results = new LinkedHashMap<>();
    earlier.forEach(other -> results.put(other.name, other.job.result().orElseThrow()));
    settings.write(lines, DEPTH, results, words);
  }

  private List<Input> inputs() {
    Map<Path, String> mappers = new HashMap<>();
    for (String entry : conf.getStringCollection(MultipleInputs.DIR_MAPPERS)) {
      mappers.put(qualified(entry.replaceFirst(";[^;]*$", "")), entry.replaceFirst(".*;", ""));
    }
    List<Input> inputs = new ArrayList<>();
    for (String entry : conf.getStringCollection(MultipleInputs.DIR_FORMATS)) {
      Path path = qualified(entry.replaceFirst(";[^;]*$", ""));
      Optional<String> mapper =
          Optional.ofNullable(mappers.get(path))
              .or(
                  () ->
                      PartKeys.className(conf, Role.MAPPER)
                          .filter(own -> !own.endsWith(".DelegatingMapper")));
      inputs.add(new Input(List.of(path), Optional.of(entry.replaceFirst(".*;", "")), mapper));
    }
    if (!inputs.isEmpty()) {
      return inputs;
    }
    // An entry has paths or jobs, but not both.
    Stream.of(org.apache.hadoop.mapred.FileInputFormat.getInputPaths(conf))
        .map(path -> qualified(path.toString()))
        .collect(
            Collectors.groupingBy(
                path -> writerOf(path).isPresent(), TreeMap::new, Collectors.toList()))
        .forEach((isResult, paths) -> inputs.add(input(paths)));
    return inputs.isEmpty() ? List.of(input(List.of())) : inputs;
  }

  private Input input(List<Path> paths) {
    return new Input(
        paths, PartKeys.className(conf, Role.INPUT_FORMAT), PartKeys.className(conf, Role.MAPPER));
  }

  private void writeInputs(YamlLines lines) {
    List<Input> inputs = inputs();
    if (inputs.size() > 1) {
      lines.open(DEPTH, "inputs");
    }
    int depth = inputs.size() > 1 ? DEPTH + 2 : DEPTH;
    List<Path> first = (earlier.isEmpty() ? this : earlier.get(0)).inputs().get(0).paths();
    for (Input input : inputs) {
      if (inputs.size() > 1) {
        lines.item();
      }
      List<String> from =
          input.paths().stream()
              .flatMap(path -> writerOf(path).stream())
              .map(other -> other.name)
              .toList();
      if (!from.isEmpty()) {
        List<String> names = from.stream().distinct().toList();
        lines.put(depth, "from", names.size() == 1 ? names.get(0) : names);
        input.paths().stream()
            .filter(path -> !writerOf(path).orElseThrow().output().orElseThrow().equals(path))
            .forEach(
                path ->
                    lines.comment(depth, "The driver read only " + path.getName() + " of that."));
      } else if (!input.paths().isEmpty() && !input.paths().equals(first)) {
        lines.put(depth, "input", input.paths().stream().map(lines::path).toList());
      } else if (!earlier.isEmpty() || inputs.size() > 1) {
        lines.put(depth, "from", "input");
      }
      // Even the default is named: without it, text would be checked and jobs would hand on
      // records.
      input.format().ifPresent(format -> lines.put(depth, Role.INPUT_FORMAT.key(), format));
      input
          .mapper()
          .filter(mapper -> !isDefault(Role.MAPPER, mapper))
          .ifPresent(mapper -> lines.put(depth, Role.MAPPER.key(), mapper));
    }
  }

  private List<CacheEntry> sideFiles() {
    Map<String, CacheEntry> files = new LinkedHashMap<>();
    try {
      // What -files names comes first, since the cache may list a staged copy of it.
      for (String key : List.of("tmpfiles", MRJobConfig.CACHE_FILES)) {
        for (String text : conf.getTrimmedStrings(key)) {
          CacheEntry file = CacheEntry.parse(text, conf);
          files.putIfAbsent(file.name(), file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    files.remove("*");
    return List.copyOf(files.values());
  }

  private Object sideFile(CacheEntry file, YamlLines lines) {
    Optional<RanJob> writer = writerOf(file.path());
    if (writer.isEmpty()) {
      return lines.path(file.path())
          + (file.name().equals(file.path().getName()) ? "" : "#" + file.name());
    }
    Map<String, String> entry = new LinkedHashMap<>(Map.of("from", writer.get().name));
    if (!writer.get().output().orElseThrow().equals(file.path())) {
      entry.put("file", file.path().getName());
    }
    entry.put("as", file.name());
    return entry;
  }

  /** The last of the earlier jobs that wrote this folder, or the folder that this file is in. */
  private Optional<RanJob> writerOf(Path path) {
    return earlier.stream()
        .filter(
            other ->
                other
                    .output()
                    .filter(out -> out.equals(path) || out.equals(path.getParent()))
                    .isPresent())
        .reduce((first, second) -> second);
  }

  private Optional<Path> output() {
    return Optional.ofNullable(org.apache.hadoop.mapred.FileOutputFormat.getOutputPath(conf))
        .map(path -> qualified(path.toString()));
  }

  private Path qualified(String text) {
    try {
      Path path = new Path(text);
      return path.getFileSystem(conf).makeQualified(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Only those that the classes' generics leave open. A driver's others need not even be right. */
  private Map<String, String> types() {
    Map<String, String> types = new LinkedHashMap<>();
    boolean reduces = conf.getNumReduceTasks() > 0;
    boolean writesText =
        PartKeys.className(conf, Role.OUTPUT_FORMAT).orElseThrow().endsWith(".TextOutputFormat");
    if ((reduces || !writesText)
        && !declaresOutput(Role.MAPPER, Mapper.class, org.apache.hadoop.mapred.Mapper.class)) {
      types.put("map-key", conf.getMapOutputKeyClass().getName());
      types.put("map-value", conf.getMapOutputValueClass().getName());
    }
    if (reduces
        && !writesText
        && !declaresOutput(Role.REDUCER, Reducer.class, org.apache.hadoop.mapred.Reducer.class)) {
      types.put("key", conf.getOutputKeyClass().getName());
      types.put("value", conf.getOutputValueClass().getName());
    }
    return types;
  }

  private boolean declaresOutput(Role role, Class<?> current, Class<?> old) {
    Class<?> type = PartKeys.uninitialized(conf, role);
    Class<?> base = current.isAssignableFrom(type) ? current : old;
    var arguments = TypeUtils.getTypeArguments(type, base);
    return Stream.of(base.getTypeParameters())
        .skip(2)
        .map(variable -> TypeUtils.unrollVariables(arguments, variable))
        .allMatch(
            found ->
                found instanceof Class<?> named
                    && named != Object.class
                    && !Modifier.isAbstract(named.getModifiers()));
  }

  private static boolean isDefault(Role role, String className) {
    Class<?> usual = PlainJob.DEFAULTS.get(role);
    return usual != null && usual.getName().equals(className);
  }
}
