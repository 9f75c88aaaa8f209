package io.mrspec.launcher.job;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * The local file system with no {@code .crc} files, and no forks of {@code chmod} or {@code ls}.
 * New files get their modes as any program's do, from the umask or their folder's default ACL.
 */
public final class QuickLocalFileSystem extends LocalFileSystem {
  private static final String IMPLEMENTATION = "fs.file.impl";
  private static final String WORKING_FOLDER = "mrspec.local.working-folder";

  public QuickLocalFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  /** Makes this the {@code file:} system, with relative paths starting from a folder. */
  public static void install(Configuration conf, File workingFolder) {
    conf.set(IMPLEMENTATION, QuickLocalFileSystem.class.getName());
    // Hadoop's cache would keep whichever local file system the process asked for first.
    conf.setBoolean(IMPLEMENTATION + ".disable.cache", true);
    conf.set(WORKING_FOLDER, workingFolder.getPath());
  }

  /**
   * For a job on a cluster. A container starts without this class, which its host then puts back,
   * and relative paths start from the container's own folder.
   */
  public static void leaveToHosts(Configuration conf) {
    conf.unset(WORKING_FOLDER);
    TaskSettings.disguise(conf, Map.of(IMPLEMENTATION, ""));
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    setVerifyChecksum(false);
    String folder = conf.getRaw(WORKING_FOLDER);
    if (folder != null) {
      setWorkingDirectory(new Path("file", null, folder));
    }
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return fs.open(file, bufferSize);
  }

  /** Hadoop's own version takes a colon in the name for the end of a scheme. */
  @Override
  public Path getChecksumFile(Path file) {
    return new Path(file.getParent(), new Path(null, null, "./." + file.getName() + ".crc"));
  }

  /** Hadoop sets a mode on all that it creates. This one says to leave what the system gave. */
  private static final class AsCreated extends FsPermission {
    private static final long serialVersionUID = 1;

    AsCreated() {
      super((short) 0);
    }

    @Override
    public FsPermission applyUMask(FsPermission umask) {
      return this;
    }
  }

  private static final class Raw extends RawLocalFileSystem {
    private static final String MODE = "unix:mode";
    private static final int SPECIAL_BITS = 07000;
    private static final PosixFilePermission[] HIGHEST_BIT_FIRST = PosixFilePermission.values();

    @Override
    public File pathToFile(Path path) {
      return super.pathToFile(pastLink(path));
    }

    @Override
    public Path makeQualified(Path path) {
      return super.makeQualified(pastLink(path));
    }

    /**
     * A path that starts with a side file's name means its link, which is not in the user's folder.
     */
    private Path pastLink(Path path) {
      if (path.isUriPathAbsolute() || getConf() == null) {
        return path;
      }
      String relative = path.toUri().getPath();
      for (String links : List.of(MRJobConfig.CACHE_LOCALFILES, MRJobConfig.CACHE_LOCALARCHIVES)) {
        for (String link : getConf().getStringCollection(links)) {
          File file = new File(link).getAbsoluteFile();
          if ((relative + "/").startsWith(file.getName() + "/")) {
            return new Path("file", null, new File(file.getParent(), relative).getPath());
          }
        }
      }
      return path;
    }

    @Override
    protected OutputStream createOutputStreamWithMode(
        Path file, boolean append, @Nullable FsPermission mode) throws IOException {
      return super.createOutputStreamWithMode(
          file, append, chosen(mode, FsPermission.getFileDefault()));
    }

    @Override
    protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission mode)
        throws IOException {
      return super.mkOneDirWithMode(path, folder, chosen(mode, FsPermission.getDirDefault()));
    }

    /** A mode or a umask that was asked of Hadoop holds. Its defaults do not. */
    private @Nullable FsPermission chosen(@Nullable FsPermission mode, FsPermission usual) {
      FsPermission umask = FsPermission.getUMask(getConf());
      boolean isDefault =
          umask.toShort() == CommonConfigurationKeys.FS_PERMISSIONS_UMASK_DEFAULT
              && (mode == null || mode.applyUMask(umask).equals(usual.applyUMask(umask)));
      return isDefault ? new AsCreated() : mode;
    }

    /** Like {@code chmod}, it leaves a folder its setgid bit. */
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      if (!(permission instanceof AsCreated)) {
        var file = pathToFile(path).toPath();
        int kept =
            Files.isDirectory(file) ? (int) Files.getAttribute(file, MODE) & SPECIAL_BITS : 0;
        Files.setAttribute(file, MODE, kept | permission.toShort());
      }
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      PosixFileAttributes attributes =
          Files.readAttributes(file.toPath(), PosixFileAttributes.class);
      int mode = 0;
      for (int index = 0; index < HIGHEST_BIT_FIRST.length; index++) {
        mode |= attributes.permissions().contains(HIGHEST_BIT_FIRST[index]) ? 0400 >> index : 0;
      }
      return new FileStatus(
          attributes.size(),
          attributes.isDirectory(),
          1,
          getDefaultBlockSize(path),
          attributes.lastModifiedTime().toMillis(),
          attributes.lastAccessTime().toMillis(),
          new FsPermission((short) mode),
          attributes.owner().getName(),
          attributes.group().getName(),
          new Path("file", null, file.getPath()));
    }
  }
}
