package io.mrspec.launcher.submit;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Finds the nodes that hold the most of what a task reads. */
final class Hosts {
  private static final int NAMED = 3;

  private final Map<Path, FileStatus> files = new HashMap<>();
  private final Map<Path, BlockLocation[]> blocks = new HashMap<>();
  private final Configuration conf;

  Hosts(List<FileStatus> files, Configuration conf) {
    files.forEach(file -> this.files.put(file.getPath(), file));
    this.conf = conf;
  }

  /** The best first. A piece that names hosts of its own is taken at its word. */
  String[] of(List<InputSplit> pieces) throws IOException, InterruptedException {
    Map<String, Long> bytes = new LinkedHashMap<>();
    int named = NAMED;
    for (InputSplit piece : pieces) {
      String[] own = piece.getLocations();
      if (own != null && own.length > 0) {
        add(own, piece.getLength(), bytes);
        named = Math.max(named, own.length);
      } else if (piece instanceof FileSplit split) {
        for (BlockLocation block : blocksOf(split.getPath())) {
          long start = Math.max(split.getStart(), block.getOffset());
          long end =
              Math.min(split.getStart() + split.getLength(), block.getOffset() + block.getLength());
          if (end > start) {
            add(block.getHosts(), end - start, bytes);
          }
        }
      }
    }
    return bytes.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(named)
        .map(Map.Entry::getKey)
        .toArray(String[]::new);
  }

  private static void add(String[] hosts, long length, Map<String, Long> bytes) {
    for (String host : hosts) {
      bytes.merge(host, length, Long::sum);
    }
  }

  private BlockLocation[] blocksOf(Path path) throws IOException {
    FileStatus file = files.get(path);
    if (file != null && !blocks.containsKey(path)) {
      blocks.put(
          path,
          file instanceof LocatedFileStatus located
              ? located.getBlockLocations()
              : path.getFileSystem(conf).getFileBlockLocations(file, 0, file.getLen()));
    }
    BlockLocation[] found = blocks.get(path);
    return found == null ? new BlockLocation[0] : found;
  }
}
