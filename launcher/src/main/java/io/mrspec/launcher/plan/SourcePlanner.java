package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.SourceSpec;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/** Works out what each source of a job reads, and the types of its records. */
final class SourcePlanner {
  private final Planner.Scope scope;
  private final Map<String, PlannedJob> planned;
  private final Map<List<Object>, Optional<InputFiles>> listings = new HashMap<>();

  SourcePlanner(Planner.Scope scope, Map<String, PlannedJob> planned) {
    this.scope = scope;
    this.planned = planned;
  }

  /** One for another scope, that lists nothing again. */
  SourcePlanner in(Planner.Scope other) {
    SourcePlanner planner = new SourcePlanner(other, planned);
    planner.listings.putAll(listings);
    return planner;
  }

  Optional<PlannedJob> earlier(String name) {
    return Optional.ofNullable(planned.get(name));
  }

  PlannedSource plan(
      SourceSpec source, Optional<PlannedPart> format, Optional<PlannedPart> mapper, JobConf conf) {
    List<String> from = JobGraph.reads(source);
    Optional<InputFiles> files =
        from.isEmpty() ? files(paths(source, conf), conf, source.at()) : Optional.empty();
    RecordTypes written = writtenBy(from, format.isEmpty(), source.at());
    RecordTypes types;
    if (format.isEmpty()) {
      types = from.isEmpty() ? RecordTypes.LINES : written;
    } else if (isSequenceFile(format.get().type())) {
      types = files.map(found -> inHeader(found, conf, format.get().at())).orElse(written);
      from.forEach(name -> requireSequenceFiles(name, format.get()));
    } else {
      types = new Signature(format.get()).declared();
    }
    boolean isCutByHadoop = StockStages.bySettings(conf).containsKey(Stage.READING);
    return new PlannedSource(
        from,
        files,
        format,
        mapper.map(part -> part.given(types, scope.problems())),
        types,
        isCutByHadoop,
        source.at());
  }

  /**
   * The pipeline's input: {@code -i}, else the spec's, else what a setting or {@code configure} has
   * named.
   */
  private List<Located<String>> paths(SourceSpec source, JobConf conf) {
    if (!source.input().isEmpty()) {
      return source.input();
    }
    // MultipleInputs reads the paths that it was given and no others. Each is PATH;FORMAT.
    List<Located<String>> ofHelper =
        conf.getStringCollection(MultipleInputs.DIR_FORMATS).stream()
            .map(entry -> new Located<>(entry.replaceFirst(";[^;]*$", ""), Location.COMMAND))
            .toList();
    if (!ofHelper.isEmpty()) {
      return ofHelper;
    }
    return scope.input().isEmpty()
        ? Arrays.stream(org.apache.hadoop.mapred.FileInputFormat.getInputPaths(conf))
            .map(path -> new Located<>(path.toString(), Location.COMMAND))
            .toList()
        : scope.input();
  }

  private Optional<InputFiles> files(List<Located<String>> paths, JobConf conf, Location at) {
    boolean takesSubfolders = InputFiles.takesSubfolders(conf);
    if (takesSubfolders && conf.get(FileInputFormat.PATHFILTER_CLASS) == null) {
      // A job's own settings may change what a file system says, such as its size of blocks.
      return listings.computeIfAbsent(
          List.of(paths, conf.getPropsWithPrefix("fs.")),
          key -> list(paths, new InputLister(conf)));
    }
    try {
      PathFilter filter = org.apache.hadoop.mapred.FileInputFormat.getInputPathFilter(conf);
      return list(paths, new InputLister(conf, filter, takesSubfolders));
    } catch (RuntimeException | LinkageError e) {
      scope.problems().add(at, TaskFailure.of(e, "the path filter", "").explanation());
      return Optional.empty();
    }
  }

  private Optional<InputFiles> list(List<Located<String>> paths, InputLister lister) {
    for (Located<String> path : paths) {
      try {
        PathResolver resolver = scope.resolverAt(path.at());
        for (String each :
            scope.standIns().ofInput(path.value(), resolver.onDisk(path.value()), scope.conf())) {
          lister.add(each, resolver);
        }
      } catch (IOException | IllegalArgumentException e) {
        if (scope.purpose() == Planner.Purpose.EXPLAIN) {
          return Optional.empty();
        }
        scope.problems().add(path.at(), "input '" + path.value() + "': " + e.getMessage());
      }
    }
    return paths.isEmpty() ? Optional.empty() : Optional.of(lister.result());
  }

  private RecordTypes writtenBy(List<String> jobs, boolean mustAgree, Location at) {
    RecordTypes agreed = RecordTypes.UNKNOWN;
    for (String name : jobs) {
      PlannedJob job = planned.get(name);
      RecordTypes output = job == null ? RecordTypes.UNKNOWN : job.output();
      if (mustAgree && output.contradict(agreed)) {
        scope
            .problems()
            .add(
                at,
                "job '"
                    + name
                    + "' writes "
                    + output
                    + ", but job '"
                    + jobs.get(0)
                    + "' writes "
                    + agreed
                    + "; give each its own mapper, with 'inputs'");
      }
      agreed = agreed.or(output);
    }
    return agreed;
  }

  private void requireSequenceFiles(String name, PlannedPart format) {
    PlannedJob job = planned.get(name);
    if (job != null && job.part(Role.OUTPUT_FORMAT).isEmpty()) {
      scope
          .problems()
          .add(
              format.at(),
              "job '"
                  + name
                  + "' writes text, which "
                  + format.name()
                  + " can't read; with no input-format, the job gets its typed records");
    }
  }

  private RecordTypes inHeader(InputFiles input, JobConf conf, Location at) {
    for (FileStatus file : input.files()) {
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(file.getPath()))) {
        return RecordTypes.of(reader.getKeyClass(), reader.getValueClass());
      } catch (IOException | RuntimeException e) {
        scope
            .problems()
            .add(at, file.getPath() + " can't be read as a SequenceFile: " + e.getMessage());
        break;
      }
    }
    return RecordTypes.UNKNOWN;
  }

  private static boolean isSequenceFile(Class<?> format) {
    return format == SequenceFileInputFormat.class
        || format == org.apache.hadoop.mapred.SequenceFileInputFormat.class;
  }
}
