package io.mrspec.launcher.submit;

import io.mrspec.core.input.BadInputException;
import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.job.TaskSettings;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Lets tasks in this process open a job's side files and archives by their bare names. They are
 * linked into the working folder if the process is mrspec's own. In another program's process they
 * go to a private folder, to which {@link io.mrspec.launcher.usercode.SideFileCalls} leads the
 * user's classes.
 */
public final class SideFiles implements Closeable {
  /** The process has one working folder, so a name there can stand for one file at a time. */
  private static final Set<File> LINKS_IN_USE = new HashSet<>();

  private final File folder;
  private final Set<File> reserved;
  private final List<File> links = new ArrayList<>();

  private SideFiles(File folder, Stream<String> names) {
    this.folder = folder;
    reserved = names.map(name -> new File(folder, name)).collect(Collectors.toSet());
  }

  /** Links a job's side files, once no other job is using their names. */
  public static SideFiles link(JobConf conf, Scratch scratch)
      throws IOException, InterruptedException {
    Map<String, Path> files = listed(conf, MRJobConfig.CACHE_FILES, CacheEntry.GENERIC_FILES);
    Map<String, Path> archives =
        listed(conf, MRJobConfig.CACHE_ARCHIVES, CacheEntry.GENERIC_ARCHIVES);
    File folder = new File("").getAbsoluteFile();
    if (!Scratch.ownsProcess() && !(files.isEmpty() && archives.isEmpty())) {
      folder = scratch.newFolder();
      TaskSettings.setSideFolder(conf, folder);
    }
    SideFiles linked =
        new SideFiles(folder, Stream.concat(files.keySet().stream(), archives.keySet().stream()));
    synchronized (LINKS_IN_USE) {
      while (!Collections.disjoint(LINKS_IN_USE, linked.reserved)) {
        LINKS_IN_USE.wait();
      }
      LINKS_IN_USE.addAll(linked.reserved);
    }
    try {
      linked.linkAll(files, false, conf, scratch);
      linked.linkAll(archives, true, conf, scratch);
      return linked;
    } catch (IOException | RuntimeException e) {
      linked.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      for (File link : links) {
        Files.deleteIfExists(link.toPath());
      }
    } finally {
      synchronized (LINKS_IN_USE) {
        LINKS_IN_USE.removeAll(reserved);
        LINKS_IN_USE.notifyAll();
      }
    }
  }

  private void linkAll(Map<String, Path> files, boolean unpacks, JobConf conf, Scratch scratch)
      throws IOException {

    List<String> localPaths = new ArrayList<>();
    for (var file : files.entrySet()) {
      Path path = file.getValue();
      File target = unpacks ? unpacked(path, conf, scratch) : local(path, conf, scratch);
      File link = new File(folder, file.getKey());
      try {
        links.add(Files.createSymbolicLink(link.toPath(), target.toPath()).toFile());
      } catch (FileSystemException e) {
        if (!Scratch.worksAmongUsersFiles()) {
          throw new BadInputException(
              "the name '"
                  + file.getKey()
                  + "' is taken; give the side file another, as in PATH#NAME",
              e);
        }
        // As in Hadoop, the name goes on meaning the user's own file.
        link = target;
      }
      localPaths.add(link.toString());
    }
    if (!files.isEmpty()) {
      // Hadoop would copy the files and link them again, so only the tasks are told of them.
      String given = unpacks ? MRJobConfig.CACHE_ARCHIVES : MRJobConfig.CACHE_FILES;
      String local = unpacks ? MRJobConfig.CACHE_LOCALARCHIVES : MRJobConfig.CACHE_LOCALFILES;

      conf.set(local, String.join(",", localPaths));
      TaskSettings.disguise(conf, Map.of(given, "", local, ""));
    }
  }

  /** The entries of a setting by name. Those of Hadoop's generic option are moved there first. */
  private static Map<String, Path> listed(Configuration conf, String setting, String generic)
      throws IOException {
    List<String> entries = new ArrayList<>(List.of(conf.getTrimmedStrings(setting)));
    if (Collections.addAll(entries, conf.getTrimmedStrings(generic))) {
      conf.set(setting, String.join(",", entries));
      conf.unset(generic);
    }
    Map<String, Path> named = new LinkedHashMap<>();
    for (String text : entries) {
      CacheEntry entry = CacheEntry.parse(text, conf);
      named.putIfAbsent(entry.name(), entry.path());
    }
    return named;
  }

  /** The file itself, or a copy if it is not on the local disk. */
  public static File local(Path path, Configuration conf, Scratch scratch) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    if (fs instanceof LocalFileSystem disk) {
      return disk.pathToFile(path);
    }
    File folder =
        scratch.folderFor(
            "copy of " + path,
            empty -> FileUtil.copy(fs, path, new File(empty, path.getName()), false, conf));
    return new File(folder, path.getName());
  }

  /** A folder of what the archive holds. As in Hadoop, a file of any other kind stays as it is. */
  private static File unpacked(Path archive, Configuration conf, Scratch scratch)
      throws IOException {
    File packed = local(archive, conf, scratch);
    if (archive.getName().matches("(?is).*\\.(zip|jar)")) {
      return scratch.folderFor("inside " + archive, empty -> FileUtil.unZip(packed, empty));
    }
    return archive.getName().matches("(?is).*\\.(tar|tgz|tar\\.gz)")
        ? scratch.folderFor("inside " + archive, empty -> FileUtil.unTar(packed, empty))
        : packed;
  }
}
