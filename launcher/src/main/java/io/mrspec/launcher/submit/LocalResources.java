package io.mrspec.launcher.submit;

import static io.mrspec.launcher.job.GivenSettings.replaceDefault;

import io.mrspec.launcher.runtime.engine.NoProcessTree;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Shares this machine's cores and the heap among a local job's tasks. */
public final class LocalResources {
  private static final String MAP_THREADS = "mapreduce.local.map.tasks.maximum";
  private static final String REDUCE_THREADS = "mapreduce.local.reduce.tasks.maximum";
  private static final long LEAST_HEAP_PER_TASK = 96 << 20;

  /** The part of the heap that tasks' buffers may take. The rest is for the user's own objects. */
  private static final double BUFFER_SHARE = 0.4;

  /** The start script's least young generation, in which no large buffer is ever placed. */
  private static final long YOUNG_BYTES = 32 << 20;

  /** More gains little, and would make memory grow with the input. */
  private static final long MAX_BUFFER_MEGABYTES = 400;

  static final int FILE_BUFFER_BYTES = 1 << 16;

  private static final int REPORT_MILLIS = 200;

  private LocalResources() {}

  /** For tasks that share their classes' static fields. */
  public static void runTasksSingly(JobConf conf) {
    conf.setIfUnset(MAP_THREADS, "1");
  }

  /** Sets what the user has not, and returns how many tasks will run at once. */
  static int configure(JobConf conf, Scratch scratch, int jobsAtOnce) throws IOException {
    long heap = Runtime.getRuntime().maxMemory() / jobsAtOnce;
    int cores = Runtime.getRuntime().availableProcessors();
    conf.setIfUnset(
        MAP_THREADS, Long.toString(Math.max(1, Math.min(cores, heap / LEAST_HEAP_PER_TASK))));
    int threads = Math.max(1, conf.getInt(MAP_THREADS, 1));
    conf.setIfUnset(REDUCE_THREADS, Integer.toString(threads));
    long forBuffers = Math.max(heap / 4, heap - YOUNG_BYTES / jobsAtOnce);
    replaceDefault(conf, MRJobConfig.IO_SORT_MB, bufferMegabytes(forBuffers / threads));
    replaceDefault(conf, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, heap / 2 / threads);
    replaceDefault(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, REPORT_MILLIS);
    replaceDefault(conf, "io.file.buffer.size", FILE_BUFFER_BYTES);
    replaceDefault(conf, MRConfig.RESOURCE_CALCULATOR_PROCESS_TREE, NoProcessTree.class.getName());
    restoreLocaleOfCommands(conf);
    File folder = scratch.newFolder();
    replaceDefault(conf, MRConfig.LOCAL_DIR, new File(folder, "local"));
    replaceDefault(conf, "mapreduce.jobtracker.staging.root.dir", new File(folder, "staging"));

    // The submitter would load the JDK's cryptography to make a key that no local shuffle uses.
    org.apache.hadoop.mapreduce.security.TokenCache.setShuffleSecretKey(
        new byte[Long.BYTES], conf.getCredentials());
    return threads;
  }

  static long bufferMegabytes(long heapBytesOfTask) {
    return Math.max(
        1, Math.min(MAX_BUFFER_MEGABYTES, (long) (heapBytesOfTask * BUFFER_SHARE) >> 20));
  }

  /**
   * The start script may have changed it for Java, and a command such as grep would then drop
   * lines.
   */
  private static void restoreLocaleOfCommands(JobConf conf) {
    String users = System.getenv("MRSPEC_LC_ALL");
    if (users != null && !conf.getPropsWithPrefix("stream.").isEmpty()) {
      conf.set(
          "stream.addenvironment",
          ("LC_ALL=" + users + " " + conf.get("stream.addenvironment", "")).strip());
    }
  }
}
