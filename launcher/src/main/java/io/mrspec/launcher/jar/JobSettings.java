package io.mrspec.launcher.jar;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.JobResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The settings of a driver's job that a spec must have under {@code conf}. */
final class JobSettings {
  /**
   * What a spec says in another way, and what Hadoop's client or mrspec has set for this one run.
   */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          String.join(
              "|",
              "mapreduce\\.job\\.(name|reduces|maps|jar|dir|user\\.name|submithost.*|working\\.dir)",
              "mapreduce\\.job\\.(cache\\.(files|archives).*|classpath\\..*|output\\.(key|value)\\.class)",
              "mapreduce\\.map\\.output\\.(key|value)\\.class",
              "mapreduce\\.input\\.(fileinputformat\\.(inputdir|numinputfiles)|multipleinputs\\..*)",
              "mapreduce\\.output\\.fileoutputformat\\.outputdir",
              "mapreduce\\.client\\..*|mapreduce\\.framework\\.name|fs\\.file\\.impl.*",
              "mapred\\.(mapper|reducer)\\.new-api|mapred\\.queue\\..*\\.acl-administer-jobs",
              "hadoop\\.http\\.filter\\.initializers|mrspec\\.local\\..*|tmp(files|jars)"));

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE]-?\\d+)?");

  private final Map<String, String> given;

  /** The configuration's loader finds the site's files, whose settings are no part of the job. */
  JobSettings(JobConf conf) {
    JobConf site = new JobConf();
    site.setClassLoader(conf.getClassLoader());
    site.reloadConfiguration();
    given = GivenSettings.of(conf);
    for (Role role : Role.values()) {
      given.keySet().removeAll(List.of(PartKeys.current(role), PartKeys.old(role)));
    }
    given
        .entrySet()
        .removeIf(
            setting ->
                LEFT_OUT.matcher(setting.getKey()).matches()
                    || Configuration.isDeprecated(setting.getKey())
                    || setting.getValue().isEmpty()
                    || setting.getValue().equals(site.getRaw(setting.getKey())));
    String archives = conf.get(CacheEntry.GENERIC_ARCHIVES, conf.get(MRJobConfig.CACHE_ARCHIVES));
    if (archives != null && site.get(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH) == null) {
      given.put(CacheEntry.GENERIC_ARCHIVES, archives);
    }
  }

  /**
   * Writes them, with a comment on each that may not hold for another run.
   *
   * @param earlier the jobs before, by their names in the spec
   * @param words what the driver was given
   */
  void write(YamlLines lines, int depth, Map<String, JobResult> earlier, List<String> words) {
    Secrets secrets = Secrets.among(given);
    Map<String, String> open = new TreeMap<>(given);
    given.forEach(
        (key, value) -> {
          if (!secrets.mask(key, value).equals(value)) {
            lines.comment(depth, key + " holds a secret: give it with -D.");
            open.remove(key);
          }
        });
    if (!open.isEmpty()) {
      lines.open(depth, "conf");
    }
    open.forEach(
        (key, value) -> {
          doubt(value, earlier, words).ifPresent(text -> lines.comment(depth + 1, text));
          lines.put(depth + 1, key, value);
        });
  }

  private static Optional<String> doubt(
      String value, Map<String, JobResult> earlier, List<String> words) {
    if (words.stream().anyMatch(word -> word.equals(value) || word.endsWith("=" + value))) {
      return Optional.empty();
    }
    if (value.matches("(?s).*\\b(file|hdfs):/.*")) {
      return Optional.of("This names a path of that run, which -i and -o do not replace.");
    }
    if (!NUMBER.matcher(value).matches()) {
      return Optional.empty();
    }
    List<String> alike = new ArrayList<>();
    earlier.forEach(
        (job, result) ->
            result
                .counters()
                .forEach(
                    (group, counters) ->
                        counters.forEach(
                            (name, count) -> {
                              if (count != 0 && count.toString().equals(value)) {
                                // A counter of the program's own is the likeliest.
                                alike.add(
                                    group.startsWith("org.apache.hadoop.") ? alike.size() : 0,
                                    "${counters." + job + "/" + group + "/" + name + "}");
                              }
                            })));
    return Optional.of(
        "If the driver computed this number, it holds for that run alone."
            + (alike.isEmpty() ? "" : " It equalled " + alike.get(0) + "."));
  }
}
