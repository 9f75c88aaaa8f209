package io.mrspec.launcher.submit;

import de.siegmar.fastcsv.reader.CsvReader;
import io.mrspec.core.input.Compression;
import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.job.QuickLocalFileSystem;
import io.mrspec.launcher.job.TaskSettings;
import java.io.BufferedOutputStream;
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
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.xbean.asm9.ClassReader;

/** Sends a cluster, which has only Hadoop, the launcher's jars, the user's code and side files. */
public final class Shipment {
  private final List<File> installed;
  private final Path folder;
  private final Scratch scratch;
  private final Map<Path, Path> uploaded = new HashMap<>();
  private final Map<File, File> archives = new HashMap<>();

  /**
   * Uploads nothing yet.
   *
   * @param installed the launcher's own jars that tasks need
   * @param folder on a file system that the cluster can read
   */
  public Shipment(List<File> installed, Path folder, Scratch scratch) {
    this.installed = installed;
    this.folder = folder;
    this.scratch = scratch;
  }

  /** Puts it all in the job's distributed cache. Each file is uploaded once in a run. */
  synchronized void addTo(JobConf conf) throws IOException {
    List<String> entries = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (String text : conf.getTrimmedStrings(MRJobConfig.CACHE_FILES)) {
      CacheEntry file = CacheEntry.parse(text, conf);
      Path copy = upload(file.path(), conf);
      entries.add(copy.equals(file.path()) ? text : new CacheEntry(file.name(), copy).uri());
      names.add(file.name());
    }
    // The user's code is to find its own files in the cache, and no others.
    conf.set(MRJobConfig.CACHE_FILES, String.join(",", entries));
    conf.set(MRJobConfig.CACHE_LOCALFILES, String.join(",", names));
    for (File location : ownJars(conf)) {
      // A container has every .jar of its folder on its class path.
      entries.add(
          new CacheEntry("mrspec-" + entries.size() + ".jar", uploadCode(location, conf)).uri());
    }
    List<File> classPath = new ArrayList<>();
    for (File location : TaskSettings.classPath(conf)) {
      String name = "mrspec-user-" + entries.size() + ".zip";
      classPath.add(new File(name));
      entries.add(new CacheEntry(name, uploadCode(location, conf)).uri());
    }
    TaskSettings.disguise(
        conf,
        Map.of(
            MRJobConfig.CACHE_FILES, String.join(",", entries), MRJobConfig.CACHE_LOCALFILES, ""));
    TaskSettings.setClassPath(conf, classPath);
    QuickLocalFileSystem.forgetWorkingFolder(conf);
  }

  /** With the libraries that tasks use and Hadoop lacks. */
  private Set<File> ownJars(JobConf conf) {
    Set<File> jars = new LinkedHashSet<>(installed);
    jars.add(jarOf(CsvReader.class));
    Compression.libraries().forEach(library -> jars.add(jarOf(library)));
    TaskSettings.libraries(conf).forEach(library -> jars.add(jarOf(library)));
    TableOutputFormat.libraries(conf).forEach(library -> jars.add(jarOf(library)));
    jars.add(jarOf(ClassReader.class));
    return jars;
  }

  private static File jarOf(Class<?> library) {
    return new File(org.apache.hadoop.util.ClassUtil.findContainingJar(library));
  }

  private Path uploadCode(File location, JobConf conf) throws IOException {
    if (location.isDirectory() && !archives.containsKey(location)) {
      archives.put(location, archive(location));
    }
    return upload(
        new Path("file", null, archives.getOrDefault(location, location).getPath()), conf);
  }

  private Path upload(Path path, JobConf conf) throws IOException {
    Path copy = uploaded.get(path);
    if (copy != null || !"file".equals(path.toUri().getScheme())) {
      return copy != null ? copy : path;
    }
    // Named plainly, since a node manager's scripts choke on odd characters.
    String name = path.getName().replaceAll("[^\\w.-]|^[_.]", "x");
    copy = new Path(folder, uploaded.size() + "/" + name);
    FileUtil.copy(path.getFileSystem(conf), path, folder.getFileSystem(conf), copy, false, conf);
    uploaded.put(path, copy);
    return copy;
  }

  private File archive(File folder) throws IOException {
    File jar = new File(scratch.newFolder(), "classes.jar");
    try (ZipOutputStream zip =
            new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(jar)));
        var files = Files.walk(folder.toPath(), java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      // Jars in the folder are on the class path in their own right.
      for (var file :
          files
              .filter(each -> Files.isRegularFile(each) && !each.toString().endsWith(".jar"))
              .toList()) {
        zip.putNextEntry(new ZipEntry(folder.toPath().relativize(file).toString()));
        Files.copy(file, zip);
      }
    }
    return jar;
  }
}
