package io.mrspec.launcher.prepare;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.TextFile;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.InputFiles;
import io.mrspec.launcher.plan.Login;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.runtime.engine.RecordBlockInputFormat;
import io.mrspec.launcher.runtime.task.OldApi;
import io.mrspec.launcher.submit.Source;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/**
 * A job for which everything that it waited for is known.
 *
 * @param conf as a driver would set it, with {@link TaskSettings} added
 * @param inputs in the order of the planned sources
 */
public record PreparedJob(PlannedJob planned, JobConf conf, List<Source> inputs, JobFolder folder) {

  /** Prepares a round whose results go to {@code folder}. It writes joined side files there. */
  public static PreparedJob of(
      Plan plan, PlannedJob provisional, Round round, Results results, JobFolder folder)
      throws IOException {
    Function<Template, String> fill =
        template ->
            template.fill(round.number(), counter -> results.counter(counter, template.at()));
    PlannedJob job = provisional.filledBy(fill);
    JobConf conf = new JobConf(job.conf());
    conf.setCredentials(Login.credentialsFor(plan.request()));
    plan.resultFile().ifPresent(file -> file.applyTo(job, conf));
    plan.stockStages(job, conf).recordIn(conf);
    if (StockStages.has(conf, Stage.JOB)) {
      conf.setBooleanIfUnset(FileInputFormat.INPUT_DIR_RECURSIVE, InputFiles.takesSubfolders(conf));
    }
    OldApi.OldPartitioner.install(conf);
    List<Source> inputs = new ArrayList<>();
    for (PlannedSource source : job.sources()) {
      boolean isCarried =
          round.before().isPresent() && job.carriedSource().filter(source::equals).isPresent();
      List<JobFolder> folders =
          isCarried
              ? List.of(round.before().get())
              : source.from().stream().map(results::folderOf).toList();
      InputFiles files = files(source, folders, conf);
      TaskSettings.setSource(
          conf,
          inputs.size(),
          sourceSettings(
              source, files, folders.isEmpty() ? plan.request().encoding() : UTF_8, fill, conf));
      if (job.sources().size() == 1) {
        source.mapper().ifPresent(mapper -> mapper.applyTo(conf, fill));
        conf.set(FileInputFormat.INPUT_DIR, inputSetting(files));
      }
      inputs.add(
          new Source(files.roots(), files.files(), !source.from().isEmpty(), Optional.empty()));
    }
    TaskSettings.setClassPath(conf, plan.classPath());
    preferStoresCommitter(job, folder.root(), conf);
    TaskSettings.setOutput(conf, folder, plan.needsFiles(job), plan.needsRecords(job));
    for (var file : JoinedResult.sideFilesOf(plan, job, round, results, folder, conf).entrySet()) {
      boolean isAliased =
          job.sideFiles().stream()
              .anyMatch(side -> side.name().equals(file.getKey()) && side.isAliased());
      new CacheEntry(file.getKey(), file.getValue(), isAliased).addTo(conf);
    }
    return new PreparedJob(job, conf, inputs, folder);
  }

  /**
   * With a configuration of its own. An input format leaves settings there for the splits it made.
   */
  public PreparedJob copy() {
    return new PreparedJob(planned, new JobConf(conf), inputs, folder);
  }

  public long inputBytes() {
    return Source.bytesOf(inputs);
  }

  /**
   * S3A's default copies each file, perhaps for two attempts. Other classes than ours keep it: they
   * may cast to it, or rename a file that they wrote, which the magic committer would then lose.
   */
  private static void preferStoresCommitter(PlannedJob job, Path folder, JobConf conf)
      throws IOException {
    if ("s3a".equals(folder.toUri().getScheme())
        && !PartKeys.hasRunner(conf)
        && Stream.concat(
                job.parts().values().stream(),
                job.sources().stream().flatMap(source -> source.mapper().stream()))
            .allMatch(part -> part.type().getName().matches("io\\.mrspec\\.(core|jobs)\\..*"))
        && folder
            .getFileSystem(conf)
            .hasPathCapability(folder, "fs.s3a.capability.magic.committer")) {
      GivenSettings.replaceDefault(conf, "fs.s3a.committer.name", "magic");
    }
  }

  private static InputFiles files(PlannedSource source, List<JobFolder> folders, JobConf conf)
      throws IOException {
    if (folders.isEmpty()) {
      return source.files().orElse(new InputFiles(List.of(), List.of()));
    }
    return InputFiles.inFolders(
        folders.stream()
            .map(source.readsRecords() ? JobFolder::records : JobFolder::files)
            .toList(),
        conf);
  }

  private static Map<String, String> sourceSettings(
      PlannedSource source,
      InputFiles files,
      Charset encoding,
      Function<Template, String> fill,
      JobConf conf) {
    Configuration own = new Configuration(false);
    source.mapper().ifPresent(mapper -> mapper.applyTo(own, fill));
    source.inputFormat().ifPresent(format -> format.applyTo(own, fill));
    if (source.readsRecords()) {
      own.set(PartKeys.current(Role.INPUT_FORMAT), RecordBlockInputFormat.class.getName());
    }
    Map<String, String> settings = new HashMap<>();
    if (source.readsRecords()) {
      // The names of these files are ours.
      settings.put(FileInputFormat.PATHFILTER_CLASS, "");
    } else if (source.inputFormat().isPresent() && !hasMapFiles(source, files)) {
      settings.put(
          FileInputFormat.INPUT_DIR_RECURSIVE, Boolean.toString(InputFiles.takesSubfolders(conf)));
      settings.put(FileInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, "true");
    }
    for (Role role : List.of(Role.MAPPER, Role.INPUT_FORMAT)) {
      settings.put(PartKeys.current(role), "");
      settings.put(PartKeys.old(role), "");
    }
    own.forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    settings.put(TextFile.ENCODING, encoding.name());
    settings.put(FileInputFormat.INPUT_DIR, inputSetting(files));
    return settings;
  }

  /** A MapFile is a folder that its format knows how to read. */
  private static boolean hasMapFiles(PlannedSource source, InputFiles files) {
    Class<?> format = source.inputFormat().orElseThrow().type();
    return (SequenceFileInputFormat.class.isAssignableFrom(format)
            || org.apache.hadoop.mapred.SequenceFileInputFormat.class.isAssignableFrom(format))
        && files.files().stream()
            .anyMatch(file -> file.getPath().getName().equals(MapFile.INDEX_FILE_NAME));
  }

  /** The roots as {@code FileInputFormat} wants them: globs, with commas between. */
  private static String inputSetting(InputFiles files) {
    return files.roots().stream()
        .map(
            root ->
                org.apache.hadoop.util.StringUtils.escapeString(
                    root.toString()
                        .replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0")
                        .replaceAll("\\p{Cntrl}", "?")))
        .collect(Collectors.joining(","));
  }
}
