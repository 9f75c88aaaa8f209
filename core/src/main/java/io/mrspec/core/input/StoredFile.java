package io.mrspec.core.input;

import java.io.IOException;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The bytes of a file as they lie on any Hadoop file system. */
final class StoredFile {
  private final Path path;
  private final Configuration conf;
  private volatile @Nullable FileSystem fileSystem;

  StoredFile(Path path, Configuration conf) {
    this.path = path;
    this.conf = conf;
  }

  Path path() {
    return path;
  }

  Configuration conf() {
    return conf;
  }

  /** The path as messages show it. */
  String name() {
    int standIns = path.toString().indexOf("/" + TextFile.STAND_INS + "/");
    if (standIns >= 0) {
      return path.toString().substring(standIns + TextFile.STAND_INS.length() + 2);
    }
    if (!"file".equals(path.toUri().getScheme())) {
      return path.toString();
    }
    String local = path.toUri().getPath();
    String folder = Objects.requireNonNullElse(conf.getRaw(TextFile.SHOWN_FROM), "") + "/";
    return folder.length() > 1 && local.startsWith(folder)
        ? local.substring(folder.length())
        : local;
  }

  long length() throws IOException {
    return fileSystem().getFileStatus(path).getLen();
  }

  FSDataInputStream open() throws IOException {
    return fileSystem().open(path);
  }

  StoredRange open(long start, long end) throws IOException {
    return new StoredRange(open(), start, end);
  }

  boolean startsAndEndsWith(byte[] mark) throws IOException {
    try (FSDataInputStream bytes = open()) {
      if (!Arrays.equals(bytes.readNBytes(mark.length), mark)) {
        return false;
      }
      bytes.seek(length() - mark.length);
      return Arrays.equals(bytes.readNBytes(mark.length), mark);
    }
  }

  /** The files that it holds as a zip archive, by where their bytes start. */
  NavigableMap<Long, ZipMember> members() throws IOException {
    return ZipArchive.membersOf(fileSystem().getFileStatus(path), fileSystem());
  }

  private FileSystem fileSystem() throws IOException {
    // The local one is made anew for each request. Any other is cached, but may have been closed.
    FileSystem found =
        fileSystem instanceof LocalFileSystem local ? local : path.getFileSystem(conf);
    fileSystem = found;
    return found;
  }
}
