package io.mrspec.launcher.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.TextFile;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.engine.RecordBlockInputFormat;
import io.mrspec.launcher.plan.InputFiles;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.task.JobFolder;
import io.mrspec.launcher.task.OldApi;
import io.mrspec.launcher.task.PartKeys;
import io.mrspec.launcher.task.TaskSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * A job for which everything that it waited for is known.
 *
 * @param conf as a driver would set it, with {@link TaskSettings} added
 * @param inputs the files of each source, in the order of the sources
 * @param sideFiles by the name under which tasks open them
 */
public record PreparedJob(
    PlannedJob planned,
    JobConf conf,
    List<InputFiles> inputs,
    Map<String, Path> sideFiles,
    JobFolder folder) {

  /** Prepares a round whose results go to {@code folder}. It writes joined side files there. */
  public static PreparedJob of(
      Plan plan, PlannedJob job, Round round, Results results, JobFolder folder)
      throws IOException {
    JobConf conf = new JobConf(job.conf());
    Function<Template, String> fill =
        template ->
            template.fill(round.number(), counter -> results.counter(counter, template.at()));
    job.settings()
        .forEach(
            (key, template) -> {
              // Unless configure has replaced it.
              if (template.fill(1, counter -> 1L).equals(conf.getRaw(key))) {
                conf.set(key, fill.apply(template));
              }
            });
    job.parts().values().forEach(part -> part.applyTo(conf, fill));
    OldApi.OldPartitioner.install(conf);
    List<InputFiles> inputs = new ArrayList<>();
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
              source, files, folders.isEmpty() ? plan.request().encoding() : UTF_8, fill));
      if (job.sources().size() == 1) {
        source.mapper().ifPresent(mapper -> mapper.applyTo(conf, fill));
        conf.set(FileInputFormat.INPUT_DIR, inputSetting(files));
      }
      inputs.add(files);
    }
    TaskSettings.setClassPath(conf, plan.classPath());
    TaskSettings.setOutput(conf, folder, plan.needsFiles(job), plan.needsRecords(job));
    Map<String, Path> sideFiles = SideFiles.gather(job, round, results, folder, conf);
    return new PreparedJob(job, conf, inputs, sideFiles, folder);
  }

  public long inputBytes() {
    return inputs.stream().mapToLong(InputFiles::bytes).sum();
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
      PlannedSource source, InputFiles files, Charset encoding, Function<Template, String> fill) {
    Configuration own = new Configuration(false);
    source.mapper().ifPresent(mapper -> mapper.applyTo(own, fill));
    source.inputFormat().ifPresent(format -> format.applyTo(own, fill));
    if (source.readsRecords()) {
      own.set(PartKeys.current(Role.INPUT_FORMAT), RecordBlockInputFormat.class.getName());
    }
    Map<String, String> settings = new HashMap<>();
    for (Role role : List.of(Role.MAPPER, Role.INPUT_FORMAT)) {
      settings.put(PartKeys.current(role), "");
      settings.put(PartKeys.old(role), "");
    }
    own.forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    settings.put(TextFile.ENCODING, encoding.name());
    settings.put(FileInputFormat.INPUT_DIR, inputSetting(files));
    return settings;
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
