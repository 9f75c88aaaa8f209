package io.mrspec.launcher.submit;

import static io.mrspec.launcher.job.GivenSettings.replaceDefault;

import io.mrspec.core.input.Compression;
import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.launcher.job.TaskSettings;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ApplicationClassLoader;

/**
 * The libraries that tasks use. A cluster has some of them too, in any version, so ours are sent
 * along, and loaded apart from Hadoop's.
 */
public final class TaskLibraries {
  /** What always comes from Hadoop's side, in the notation of {@link ApplicationClassLoader}. */
  public static final String OF_HADOOP =
      ApplicationClassLoader.SYSTEM_CLASSES_DEFAULT
          + ",org.slf4j.,-org.apache.hadoop.streaming.,-org.apache.hadoop.typedbytes.";

  private TaskLibraries() {}

  static List<File> jars(JobConf conf) {
    List<Class<?>> classes =
        new ArrayList<>(
            List.of(
                de.siegmar.fastcsv.reader.CsvReader.class,
                org.apache.xbean.asm9.ClassReader.class,
                com.google.re2j.Pattern.class,
                org.xerial.snappy.SnappyError.class,
                org.apache.commons.codec.Encoder.class,
                org.apache.commons.compress.archivers.ArchiveEntry.class,
                org.apache.commons.io.IOUtils.class,
                org.apache.commons.lang3.StringUtils.class,
                org.apache.commons.text.WordUtils.class,
                // All three, or the user's code would meet two versions of the first.
                com.fasterxml.jackson.core.JsonToken.class,
                com.fasterxml.jackson.databind.JsonNode.class,
                com.fasterxml.jackson.annotation.JsonValue.class));
    classes.addAll(Compression.libraries());
    classes.addAll(TaskSettings.libraries(conf));
    classes.addAll(TableOutputFormat.libraries(conf));
    return classes.stream().map(TaskLibraries::jarOf).toList();
  }

  /** What Hadoop's own {@code Lz4Codec} needs, and Hadoop does not bring. */
  static File lz4() {
    return jarOf(net.jpountz.lz4.LZ4Factory.class);
  }

  /**
   * Has containers look in the shipped jars first, and Hadoop itself in its own.
   *
   * @param forHadoop the name, in a container's folder, of a jar that Hadoop is to see as well
   */
  static void isolate(JobConf conf, String forHadoop) {
    replaceDefault(conf, MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
    conf.setIfUnset(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES, OF_HADOOP);
    String usual =
        conf.getBoolean(MRConfig.MAPREDUCE_APP_SUBMISSION_CROSS_PLATFORM, false)
            ? MRJobConfig.DEFAULT_MAPREDUCE_CROSS_PLATFORM_APPLICATION_CLASSPATH
            : MRJobConfig.DEFAULT_MAPREDUCE_APPLICATION_CLASSPATH;
    String key = MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH;
    conf.set(key, conf.get(key, usual) + "," + forHadoop);
  }

  /**
   * The jar that it was loaded from. Under {@code hadoop jar} a search would find the cluster's.
   */
  private static File jarOf(Class<?> library) {
    return FileUtils.toFile(library.getProtectionDomain().getCodeSource().getLocation());
  }
}
