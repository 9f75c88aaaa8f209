package io.mrspec.launcher.job;

import io.mrspec.core.input.TextFile;
import io.mrspec.core.row.ColumnLists;
import io.mrspec.core.text.TextLists;
import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What the launcher tells the wrappers through a job's configuration. Each key is spelt here. */
public final class TaskSettings {
  /** The group of the counters that mrspec keeps. */
  public static final String COUNTER_GROUP = "mrspec";

  public static final String BAD_RECORDS = "BAD_RECORDS";
  public static final String MISSING_VALUES = "MISSING_VALUES";

  /** The bad records that a plain mapper was given. The others are not among its input records. */
  public static final String REJECTED_BY_MAPPER = "REJECTED_BY_MAPPER";

  private static final String LIBRARIES = "mrspec.task.libraries";
  private static final String CLASS_PATH = "mrspec.class-path";
  private static final String SOURCE = "mrspec.source.";
  private static final String RESTORED = "mrspec.restored";
  private static final String SIDE_FOLDER = "mrspec.side-folder";
  private static final String FOLDER = "mrspec.job-folder";
  private static final String OUTPUT_IS_CHECKED = "mrspec.output-is-checked";
  private static final String READ_WHOLE = "mrspec.read-whole";
  private static final String WRITES_FILES = "mrspec.writes-files";
  private static final String WRITES_RECORDS = "mrspec.writes-records";
  private static final String BAD_RECORD_ALLOWANCE = "mrspec.bad-record-allowance";

  private TaskSettings() {}

  public static void setClassPath(Configuration conf, List<File> classPath) {
    setTexts(conf, CLASS_PATH, classPath.stream().map(File::getPath).toList());
  }

  /** Says where the side files are linked, if not in the working folder. */
  public static void setSideFolder(Configuration conf, File folder) {
    setTexts(conf, SIDE_FOLDER, List.of(folder.getPath()));
  }

  /** Settings that hold only in the tasks that read one source: its mapper, format and options. */
  public static void setSource(Configuration conf, int source, Map<String, String> settings) {
    setPairs(conf, SOURCE + source, settings);
  }

  /**
   * Replaces settings for Hadoop's eyes only. Once Hadoop has acted on them, the wrappers put the
   * originals back, so that the user's code finds what a driver would have set. Empty means unset.
   */
  public static void disguise(Configuration conf, Map<String, String> replacements) {
    Map<String, String> originals = pairs(conf, RESTORED);
    replacements
        .keySet()
        .forEach(
            key -> originals.putIfAbsent(key, Objects.requireNonNullElse(conf.getRaw(key), "")));
    setPairs(conf, RESTORED, originals);
    apply(conf, replacements);
  }

  /**
   * Says where the job's results go, and which forms of them are wanted.
   *
   * @param files what the job's output format writes
   * @param records typed records for a later job
   */
  public static void setOutput(
      Configuration conf, JobFolder folder, boolean files, boolean records) {
    setFolder(conf, folder);
    conf.setBoolean(WRITES_FILES, files);
    conf.setBoolean(WRITES_RECORDS, records);

    conf.set(FileOutputFormat.OUTDIR, folder.files().toString());
  }

  /** How many bad records the job may still set aside. */
  public static void setBadRecordAllowance(Configuration conf, long allowance) {
    conf.setLong(BAD_RECORD_ALLOWANCE, allowance);
  }

  /** Names a file, as messages do, whose records run over line ends. */
  public static void setReadWhole(Configuration conf, String file) {
    setTexts(conf, READ_WHOLE, List.of(file));
  }

  public static boolean isReadWhole(Configuration conf, Path file) {
    return texts(conf, READ_WHOLE).stream()
        .anyMatch(name -> name.equals(new TextFile(file, conf).name()));
  }

  /** Adds to the settings of {@link #setSource}. */
  public static void addToSource(Configuration conf, int source, Map<String, String> settings) {
    Map<String, String> all = pairs(conf, SOURCE + source);
    all.putAll(settings);
    setSource(conf, source, all);
  }

  /** Undoes {@link #disguise}. */
  public static void restore(Configuration conf) {
    apply(conf, pairs(conf, RESTORED));
    conf.unset(RESTORED);
  }

  /** Does {@link #restore}, and returns the replacements that would disguise it again. */
  public static Map<String, String> liftDisguise(Configuration conf) {
    Map<String, String> replacements = pairs(conf, RESTORED);
    replacements.replaceAll((key, original) -> Objects.requireNonNullElse(conf.getRaw(key), ""));
    restore(conf);
    return replacements;
  }

  /** Undoes it for the side files alone, which Hadoop is done with once a task has started. */
  public static void restoreSideFiles(Configuration conf) {
    Map<String, String> originals = pairs(conf, RESTORED);
    originals
        .keySet()
        .retainAll(
            List.of(
                MRJobConfig.CACHE_FILES,
                MRJobConfig.CACHE_LOCALFILES,
                MRJobConfig.CACHE_ARCHIVES,
                MRJobConfig.CACHE_LOCALARCHIVES));
    apply(conf, originals);
  }

  /** Applies the settings of {@link #setSource}. */
  public static void enterSource(Configuration conf, int source) {
    apply(conf, pairs(conf, SOURCE + source));
    conf.setInt(ColumnLists.INPUT_OF_TASK, source);
  }

  /** Names a class of each of the launcher's libraries that only this job's tasks need. */
  public static void addLibraries(Configuration conf, Collection<Class<?>> classes) {
    Set<String> names = new TreeSet<>(conf.getStringCollection(LIBRARIES));
    classes.forEach(library -> names.add(library.getName()));
    if (!names.isEmpty()) {
      conf.set(LIBRARIES, String.join(",", names));
    }
  }

  public static List<Class<?>> libraries(Configuration conf) {
    return List.of(conf.getClasses(LIBRARIES));
  }

  public static List<File> classPath(Configuration conf) {
    return texts(conf, CLASS_PATH).stream().map(File::new).toList();
  }

  public static Optional<File> sideFolder(Configuration conf) {
    return texts(conf, SIDE_FOLDER).stream().map(File::new).findFirst();
  }

  public static JobFolder folder(Configuration conf) {
    return new JobFolder(new Path(URI.create(texts(conf, FOLDER).get(0))));
  }

  public static boolean writesFiles(Configuration conf) {
    return conf.getBoolean(WRITES_FILES, true);
  }

  public static boolean writesRecords(Configuration conf) {
    return conf.getBoolean(WRITES_RECORDS, false);
  }

  public static long badRecordAllowance(Configuration conf) {
    return conf.getLong(BAD_RECORD_ALLOWANCE, 0);
  }

  /** Makes these settings. Empty means unset. */
  public static void apply(Configuration conf, Map<String, String> settings) {
    settings.forEach(
        (key, value) -> {
          if (value.isEmpty()) {
            conf.unset(key);
          } else {
            conf.set(key, value);
          }
        });
  }

  private static void setPairs(Configuration conf, String key, Map<String, String> pairs) {
    List<String> texts = new ArrayList<>();
    new TreeMap<>(pairs).forEach((name, value) -> Collections.addAll(texts, name, value));
    setTexts(conf, key, texts);
  }

  private static Map<String, String> pairs(Configuration conf, String key) {
    List<String> texts = texts(conf, key);
    Map<String, String> pairs = new HashMap<>();
    for (int index = 0; index < texts.size(); index += 2) {
      pairs.put(texts.get(index), texts.get(index + 1));
    }
    return pairs;
  }

  private static void setTexts(Configuration conf, String key, List<String> texts) {
    conf.set(key, TextLists.encode(texts));
  }

  private static List<String> texts(Configuration conf, String key) {
    return TextLists.decode(Objects.requireNonNullElse(conf.getRaw(key), ""));
  }

  /** Whether the job's tasks run in this process. */
  public static boolean isLocal(Configuration conf) {
    return MRConfig.LOCAL_FRAMEWORK_NAME.equals(
        conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME));
  }

  /** Says where tasks leave what they have for the launcher. */
  public static void setFolder(Configuration conf, JobFolder folder) {
    setTexts(conf, FOLDER, List.of(folder.root().toUri().toString()));
  }

  /** Says that the output format has made its checks, which it may not expect to make twice. */
  public static void setOutputChecked(Configuration conf) {
    conf.setBoolean(OUTPUT_IS_CHECKED, true);
  }

  public static boolean isOutputChecked(Configuration conf) {
    return conf.getBoolean(OUTPUT_IS_CHECKED, false);
  }
}
