package io.mrspec.launcher.submit;

import static io.mrspec.launcher.job.GivenSettings.replaceDefault;

import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.runtime.engine.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * Sets Java's options and the tasks' buffers to suit their containers. The options come before the
 * cluster's and the user's own, which therefore win.
 */
final class ContainerResources {
  /** What tasks need to behave as they do in the launcher. Hadoop 3.3's master needs the last. */
  private static final String ALWAYS =
      "-XX:+IgnoreUnrecognizedVMOptions -Dfile.encoding=UTF-8"
          + " --add-opens=java.base/java.lang=ALL-UNNAMED";

  /** Those of the start script, which says what each is for, that hold for one task in a JVM. */
  private static final String COMPILERS =
      "-XX:Tier3InvocationThreshold=120 -XX:Tier3MinInvocationThreshold=60"
          + " -XX:Tier3CompileThreshold=1200 -XX:Tier3BackEdgeThreshold=12000"
          + " -XX:Tier4InvocationThreshold=40000 -XX:Tier4MinInvocationThreshold=100"
          + " -XX:Tier4CompileThreshold=100000 -XX:Tier4BackEdgeThreshold=400000"
          + " -XX:InlineSmallCode=600 -XX:-UseFPUForSpilling";

  /** Java refuses to start with two collectors. */
  private static final Pattern CHOOSES_COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

  private static final int FEW_CORES = 4;

  /** With no more tasks, a master does little but start. */
  private static final int FEW_TASKS = 100;

  /** Each wave of tasks waits for a few of these, and Hadoop's take a second. */
  private static final int HEARTBEAT_MILLIS = 250;

  private ContainerResources() {}

  /** Takes the number of map tasks, or 0 if Hadoop is still to make the splits. */
  static void configure(JobConf conf, int maps) {
    boolean hasCollector = choosesCollector(conf, "(?!yarn\\.).*");
    for (TaskType type : List.of(TaskType.MAP, TaskType.REDUCE)) {
      configureTasks(conf, type, hasCollector);
    }
    configureMaster(conf, maps > 0 && maps + conf.getNumReduceTasks() <= FEW_TASKS);
    replaceDefault(conf, "io.file.buffer.size", LocalResources.FILE_BUFFER_BYTES);
    if (Tuning.usesFastCollector(conf)) {
      long heap = heapMegabytes(conf, TaskType.MAP);
      if (conf.getNumReduceTasks() > 0) {
        heap = Math.min(heap, heapMegabytes(conf, TaskType.REDUCE));
      }
      int master = JobConf.parseMaximumHeapSizeMB(conf.get(MRJobConfig.MR_AM_COMMAND_OPTS, ""));
      if (mayRunInMaster(conf) && master > 0) {
        heap = Math.min(heap, master);
      }
      replaceDefault(conf, MRJobConfig.IO_SORT_MB, LocalResources.bufferMegabytes(heap << 20));
    }
  }

  private static void configureMaster(JobConf conf, boolean isSmall) {
    boolean hasCollector = choosesCollector(conf, "yarn\\.app\\.mapreduce\\..*");
    List<String> options = new ArrayList<>(List.of(ALWAYS));
    if (mayRunInMaster(conf)) {
      options.add(COMPILERS);
    } else if (isSmall) {
      options.add("-XX:TieredStopAtLevel=1");
    }
    if (isSmall) {
      replaceDefault(conf, MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, HEARTBEAT_MILLIS);
      if (!hasCollector) {
        options.add("-XX:+UseSerialGC");
      }
    }
    prepend(conf, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, String.join(" ", options), "");
  }

  private static boolean mayRunInMaster(JobConf conf) {
    return conf.getBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
  }

  /** Whether a setting of these names does, or the environment of all containers. */
  private static boolean choosesCollector(JobConf conf, String names) {
    return GivenSettings.of(conf).entrySet().stream()
        .anyMatch(
            setting ->
                CHOOSES_COLLECTOR.matcher(setting.getValue()).find()
                    && setting.getKey().matches(names + "|yarn\\.nodemanager\\.admin-env.*"));
  }

  private static void configureTasks(JobConf conf, TaskType type, boolean hasCollector) {
    boolean isMap = type == TaskType.MAP;
    int container = conf.getMemoryRequired(type);
    if (heapMegabytes(conf, type) > container) {
      // As when a job asks for a small container, and the site's options are for its usual ones.
      String key = isMap ? MRJobConfig.MAP_JAVA_OPTS : MRJobConfig.REDUCE_JAVA_OPTS;
      float ratio =
          conf.getFloat(MRJobConfig.HEAP_MEMORY_MB_RATIO, MRJobConfig.DEFAULT_HEAP_MEMORY_MB_RATIO);
      String given = conf.get(key, conf.get("mapred.child.java.opts", ""));
      conf.set(
          key, given.replaceAll("-Xm[sn]\\S+", "") + " -Xmx" + (int) (container * ratio) + "m");
    }
    List<String> options = new ArrayList<>(List.of(ALWAYS, COMPILERS));
    if (!hasCollector) {
      int cores =
          conf.getInt(isMap ? MRJobConfig.MAP_CPU_VCORES : MRJobConfig.REDUCE_CPU_VCORES, 1);
      // Left alone, Java would start threads for all the cores of the node.
      options.add(
          cores <= FEW_CORES
              ? "-XX:+UseSerialGC -XX:NewRatio=8 -XX:PretenureSizeThreshold=512k"
              : "-XX:+UseParallelGC -XX:ParallelGCThreads=" + cores);
    }
    prepend(
        conf,
        isMap ? MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS : MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS,
        String.join(" ", options),
        MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS);
  }

  private static int heapMegabytes(JobConf conf, TaskType type) {
    // Java takes the last of several, and Hadoop's parser may not.
    String options = conf.getTaskJavaOpts(type);
    return JobConf.parseMaximumHeapSizeMB(options.substring(options.lastIndexOf("-Xmx")));
  }

  private static void prepend(JobConf conf, String key, String options, String usual) {
    String given = conf.getRaw(key);
    conf.set(key, options + " " + (given == null ? usual : given));
  }
}
