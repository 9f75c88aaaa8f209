package io.mrspec.launcher.run;

import de.siegmar.fastcsv.reader.CsvReader;
import io.mrspec.core.input.Compression;
import io.mrspec.launcher.job.QuickLocalFileSystem;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.run.output.OutputFolder;
import io.mrspec.launcher.submit.PreparedJob;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.submit.SideFiles;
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
final class Shipment {
  private final Plan plan;
  private final OutputFolder output;
  private final Scratch scratch;
  private final Map<Path, Path> uploaded = new HashMap<>();
  private final Map<File, File> archives = new HashMap<>();

  Shipment(Plan plan, OutputFolder output, Scratch scratch) {
    this.plan = plan;
    this.output = output;
    this.scratch = scratch;
  }

  /** Puts it all in the job's distributed cache. Each file is uploaded once in a run. */
  synchronized void addTo(JobConf conf, PreparedJob job) throws IOException {
    List<String> entries = new ArrayList<>();
    for (var file : job.sideFiles().entrySet()) {
      entries.add(SideFiles.cacheEntry(file.getKey(), upload(file.getValue(), conf)));
    }
    // The user's code is to find its own files in the cache, and no others.
    conf.set(MRJobConfig.CACHE_FILES, String.join(",", entries));
    conf.set(MRJobConfig.CACHE_LOCALFILES, String.join(",", job.sideFiles().keySet()));
    for (File location : ownJars()) {
      // A container has every .jar of its folder on its class path.
      entries.add(
          SideFiles.cacheEntry("mrspec-" + entries.size() + ".jar", uploadCode(location, conf)));
    }
    List<File> classPath = new ArrayList<>();
    for (File location : plan.classPath()) {
      classPath.add(new File("mrspec-user-" + entries.size() + ".zip"));
      entries.add(
          SideFiles.cacheEntry(
              "mrspec-user-" + entries.size() + ".zip", uploadCode(location, conf)));
    }
    TaskSettings.disguise(
        conf,
        Map.of(
            MRJobConfig.CACHE_FILES, String.join(",", entries), MRJobConfig.CACHE_LOCALFILES, ""));
    TaskSettings.setClassPath(conf, classPath);
    QuickLocalFileSystem.forgetWorkingFolder(conf);
  }

  /** With the libraries that tasks use and Hadoop lacks. */
  private Set<File> ownJars() {
    Set<File> jars = new LinkedHashSet<>(plan.installed());
    jars.add(UserCode.locationOf(CsvReader.class));
    Compression.libraries().forEach(library -> jars.add(UserCode.locationOf(library)));
    jars.add(UserCode.locationOf(ClassReader.class));
    return jars;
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
    copy = new Path(output.temporary(), "shipped/" + uploaded.size() + "/" + name);
    FileUtil.copy(path.getFileSystem(conf), path, output.fileSystem(), copy, false, conf);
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
