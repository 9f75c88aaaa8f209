package io.mrspec.launcher.submit;

import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.job.QuickLocalFileSystem;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Sends a cluster, which has only Hadoop, the launcher's jars, the user's code and side files. */
public final class Shipment {
  private final List<File> installed;
  private final Path folder;
  private final Scratch scratch;
  private final Map<Path, Path> uploaded = new HashMap<>();
  private final Map<File, Path> stocked = new HashMap<>();
  private @Nullable Depot depot;

  /**
   * Uploads nothing yet.
   *
   * @param installed the launcher's own jars that tasks need
   * @param folder for the side files, on a file system that the cluster can read
   */
  public Shipment(List<File> installed, Path folder, Scratch scratch) {
    this.installed = installed;
    this.folder = folder;
    this.scratch = scratch;
  }

  /**
   * Puts it all in the job's distributed cache.
   *
   * @return what deletes the copies that serve this job alone
   */
  synchronized Closeable addTo(JobConf conf) throws IOException, InterruptedException {
    depot = depot == null ? new Depot(conf) : depot;
    Path ofJob = depot.newFolder();
    List<String> entries = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (String text : conf.getTrimmedStrings(MRJobConfig.CACHE_FILES)) {
      CacheEntry file = CacheEntry.parse(text, conf);
      Path copy = reachable(file.path(), new Path(ofJob, Integer.toString(entries.size())), conf);
      entries.add(
          copy.equals(file.path())
              ? text
              : new CacheEntry(file.name(), copy, file.isAliased()).uri());
      names.add(file.name());
    }
    // The user's code is to find its own files in the cache, and no others.
    conf.set(MRJobConfig.CACHE_FILES, String.join(",", entries));
    conf.set(MRJobConfig.CACHE_LOCALFILES, String.join(",", names));
    addCode(conf, entries, depot);
    TaskSettings.disguise(
        conf,
        Map.of(
            MRJobConfig.CACHE_FILES, String.join(",", entries), MRJobConfig.CACHE_LOCALFILES, ""));
    QuickLocalFileSystem.leaveToHosts(conf);
    FileSystem fs = ofJob.getFileSystem(conf);
    return () -> {
      if (!names.isEmpty() && !Thread.currentThread().isInterrupted()) {
        fs.delete(ofJob, true);
      }
    };
  }

  private void addCode(JobConf conf, List<String> entries, Depot depot) throws IOException {
    Set<File> jars = new LinkedHashSet<>(List.of(TaskLibraries.lz4()));
    jars.addAll(installed);
    jars.addAll(TaskLibraries.jars(conf));
    // On stock Hadoop the user's jars are loaded as a driver's would be.
    if (!StockStages.has(conf, Stage.JOB) || TaskSettings.classPath(conf).isEmpty()) {
      TaskLibraries.isolate(conf, ownName(entries.size()));
    }
    for (File location : jars) {
      entries.add(new CacheEntry(ownName(entries.size()), stock(location, depot)).uri());
    }
    List<File> classPath = new ArrayList<>();
    for (File location : TaskSettings.classPath(conf)) {
      String name = "mrspec-user-" + entries.size() + ".zip";
      classPath.add(new File(name));
      entries.add(new CacheEntry(name, stock(location, depot)).uri());
    }
    TaskSettings.setClassPath(conf, classPath);
  }

  /** A container has every .jar of its folder on its class path. */
  private static String ownName(int number) {
    return "mrspec-" + number + ".jar";
  }

  private Path stock(File location, Depot depot) throws IOException {
    Path copy = stocked.get(location);
    if (copy == null) {
      copy = depot.stock(location.isDirectory() ? archive(location) : location);
      stocked.put(location, copy);
    }
    return copy;
  }

  /** The side file, or a copy of it, where a node manager can read it. */
  private Path reachable(Path path, Path spare, JobConf conf) throws IOException {
    boolean isLocal = "file".equals(path.toUri().getScheme());
    if (needsUsersConnector(isLocal ? folder : path, conf)) {
      return copy(path, spare, conf);
    }
    if (isLocal && !uploaded.containsKey(path)) {
      uploaded.put(path, copy(path, new Path(folder, Integer.toString(uploaded.size())), conf));
    }
    return uploaded.getOrDefault(path, path);
  }

  private static boolean needsUsersConnector(Path path, JobConf conf) throws IOException {
    return path.getFileSystem(conf).getClass().getClassLoader() instanceof UserClassLoader;
  }

  private static Path copy(Path file, Path into, JobConf conf) throws IOException {
    // Named plainly, since a node manager's scripts choke on odd characters.
    Path copy = new Path(into, file.getName().replaceAll("[^\\w.-]|^[_.]", "x"));
    FileUtil.copy(file.getFileSystem(conf), file, into.getFileSystem(conf), copy, false, conf);
    return copy;
  }

  /** The same files give the same bytes. */
  private File archive(File folder) throws IOException {
    File jar = new File(scratch.newFolder(), "classes.jar");
    try (ZipOutputStream zip =
            new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(jar)));
        var files = Files.walk(folder.toPath(), java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      // Jars in the folder are on the class path in their own right.
      for (var file :
          files
              .filter(each -> Files.isRegularFile(each) && !each.toString().endsWith(".jar"))
              .sorted()
              .toList()) {
        ZipEntry entry = new ZipEntry(folder.toPath().relativize(file).toString());
        entry.setTime(0);
        zip.putNextEntry(entry);
        Files.copy(file, zip);
      }
    }
    return jar;
  }
}
