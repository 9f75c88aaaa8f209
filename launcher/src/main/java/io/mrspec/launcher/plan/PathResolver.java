package io.mrspec.launcher.plan;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Turns a path as it was typed into a Hadoop path, whatever characters it has. */
final class PathResolver {
  private static final Pattern SCHEME =
      Pattern.compile("(?s)([a-zA-Z][a-zA-Z0-9+.-]*):(?://([^/]*))?(/.*|(?<=//[^/]{1,300}))");

  private final Configuration conf;
  private final File localBase;

  /** Relative local paths start from {@code localBase}. */
  PathResolver(Configuration conf, File localBase) {
    this.conf = conf;
    this.localBase = localBase;
  }

  File onDisk(String typed) {
    return localBase.toPath().resolve(typed).toFile();
  }

  /** On the default file system, unless it has a scheme. */
  Path resolve(String typed) throws IOException {
    FileSystem fs = FileSystem.get(conf);
    if ("file".equals(fs.getUri().getScheme()) || SCHEME.matcher(typed).matches()) {
      return resolveLocal(typed);
    }
    return fs.makeQualified(new Path(null, null, typed.startsWith("/") ? typed : "./" + typed));
  }

  /** On the local file system, unless it has a scheme. */
  Path resolveLocal(String typed) throws IOException {
    if (typed.isEmpty() || typed.indexOf('\0') >= 0) {
      throw new IOException("that is not a path");
    }
    File local = onDisk(typed);
    Matcher uri = SCHEME.matcher(typed);
    if (!uri.matches() || local.exists()) {
      // Hadoop drops "x/.." by its text, which is wrong where x is a link.
      return new Path(
          "file",
          null,
          typed.contains("..") || localBase.getPath().contains("..")
              ? beyondDots(local)
              : local.getPath());
    }
    String authority = uri.group(2) == null || uri.group(2).isEmpty() ? null : uri.group(2);
    Path path = new Path(uri.group(1), authority, uri.group(3).isEmpty() ? "/" : uri.group(3));
    return path.getFileSystem(conf).makeQualified(path);
  }

  /** How many of a resolved path's last components the user typed. Only those can be a glob. */
  static int typedDepth(String typed) {
    return (int)
        Arrays.stream(typed.split("/", -1)).filter(name -> !name.matches("\\.{0,2}")).count();
  }

  private static String beyondDots(File file) throws IOException {
    File parent = file.getParentFile();
    return parent == null || file.getName().equals("..")
        ? file.getCanonicalPath()
        : new File(parent.getCanonicalFile(), file.getName()).getPath();
  }
}
