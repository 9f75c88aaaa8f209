package io.mrspec.launcher.submit;

import io.mrspec.core.spec.Location;
import io.mrspec.launcher.plan.SideFile;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The archives of Hadoop's distributed cache, for tasks and samples in this process. */
final class Archives {
  /** What Hadoop's {@code -archives} option sets. */
  private static final String GENERIC = "tmparchives";

  /** A check has many sandboxes, which share what one has unpacked. */
  private static final Map<Scratch, Map<Path, File>> UNPACKED = new WeakHashMap<>();

  private Archives() {}

  /** Takes them over from the configuration, each by the name under which tasks open it. */
  static Map<String, Path> of(Configuration conf) throws IOException {
    Map<String, Path> archives = new LinkedHashMap<>();
    for (String setting : List.of(MRJobConfig.CACHE_ARCHIVES, GENERIC)) {
      for (String entry : conf.getTrimmedStrings(setting)) {
        SideFile.Stored archive = SideFile.Stored.ofCacheEntry(entry, conf, Location.COMMAND);
        archives.put(archive.name(), archive.path());
      }
    }
    conf.unset(GENERIC);
    return archives;
  }

  /** A folder of what the archive holds. As in Hadoop, a file of any other kind stays as it is. */
  static synchronized File unpacked(Path archive, Configuration conf, Scratch scratch)
      throws IOException {
    Map<Path, File> known = UNPACKED.computeIfAbsent(scratch, unused -> new HashMap<>());
    File found = known.get(archive);
    if (found == null) {
      File packed = SideFiles.local(archive, conf, scratch);
      found = scratch.newFolder();
      if (archive.getName().matches("(?is).*\\.(zip|jar)")) {
        FileUtil.unZip(packed, found);
      } else if (archive.getName().matches("(?is).*\\.(tar|tgz|tar\\.gz)")) {
        FileUtil.unTar(packed, found);
      } else {
        found = packed;
      }
      known.put(archive, found);
    }
    return found;
  }
}
