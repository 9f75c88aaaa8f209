package io.mrspec.launcher.job;

import io.mrspec.core.input.BadInputException;
import io.mrspec.launcher.task.TaskSettings;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Lets tasks in this process open a job's side files by their bare names. */
public final class SideFiles implements Closeable {
  /** The process has one working folder, so a name can stand for one file at a time. */
  private static final Set<String> NAMES_IN_USE = new HashSet<>();

  private final Set<String> names;
  private final List<java.nio.file.Path> links = new ArrayList<>();

  private SideFiles(Set<String> names) {
    this.names = names;
  }

  /** Links a job's side files into the working folder, once no other job is using their names. */
  public static SideFiles link(PreparedJob job, JobConf conf, Scratch scratch)
      throws IOException, InterruptedException {
    synchronized (NAMES_IN_USE) {
      while (!Collections.disjoint(NAMES_IN_USE, job.sideFiles().keySet())) {
        NAMES_IN_USE.wait();
      }
      NAMES_IN_USE.addAll(job.sideFiles().keySet());
    }
    SideFiles linked = new SideFiles(job.sideFiles().keySet());
    try {
      linked.linkAll(job.sideFiles(), conf, scratch);
      return linked;
    } catch (IOException | RuntimeException e) {
      linked.close();
      throw e;
    }
  }

  /** A path with the name that tasks know it by, as Hadoop's distributed cache lists it. */
  public static String cacheEntry(String name, Path path) throws IOException {
    try {
      URI uri = path.toUri();
      return new URI(uri.getScheme(), uri.getAuthority(), uri.getPath(), null, name)
          .toString()
          .replace(",", "%2C");
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      for (var link : links) {
        Files.deleteIfExists(link);
      }
    } finally {
      synchronized (NAMES_IN_USE) {
        NAMES_IN_USE.removeAll(names);
        NAMES_IN_USE.notifyAll();
      }
    }
  }

  private void linkAll(Map<String, Path> files, JobConf conf, Scratch scratch) throws IOException {
    List<String> entries = new ArrayList<>();
    List<String> localPaths = new ArrayList<>();
    for (var file : files.entrySet()) {
      var target = local(file.getValue(), conf, scratch).toPath();
      var link = new File(file.getKey()).getAbsoluteFile().toPath();
      if (!Files.exists(link)) {
        Files.deleteIfExists(link);
        links.add(Files.createSymbolicLink(link, target));
      } else if (!Files.isSameFile(link, target)) {
        throw new BadInputException(
            "the side file '"
                + file.getKey()
                + "' can't have that name: "
                + link
                + " is in the way; rename one, as in PATH#NAME");
      }
      entries.add(cacheEntry(file.getKey(), file.getValue()));
      localPaths.add(link.toString());
    }
    if (!files.isEmpty()) {
      // Hadoop would copy the files and link them again, so only the tasks are told of them.
      conf.set(MRJobConfig.CACHE_FILES, String.join(",", entries));
      conf.set(MRJobConfig.CACHE_LOCALFILES, String.join(",", localPaths));
      TaskSettings.disguise(
          conf, Map.of(MRJobConfig.CACHE_FILES, "", MRJobConfig.CACHE_LOCALFILES, ""));
    }
  }

  private static File local(Path path, Configuration conf, Scratch scratch) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    if (fs instanceof LocalFileSystem disk) {
      return disk.pathToFile(path);
    }
    File copy = new File(scratch.newFolder(), "copy");
    FileUtil.copy(fs, path, copy, false, conf);
    return copy;
  }
}
