package io.mrspec.launcher.submit;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;

/**
 * A private folder for one run's temporary files. It holds a lock while it lives, by which a later
 * run can tell that it was left by a process that died, and delete it.
 */
public final class Scratch implements Closeable {
  /** The system property in which the start script names the folder that it made for Java. */
  private static final String GIVEN = "mrspec.scratch";

  private static final String PREFIX = "mrspec-scratch-";
  private static final String LOCK = ".lock";
  private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-";

  /** Hadoop splits lists of folders at commas, expands <code>${...}</code>, and reads globs. */
  private static final Pattern PLAIN = Pattern.compile("[\\w/.+@ -]+");

  private static final File PLAIN_FOLDER = new File("/tmp");

  private static final AtomicInteger RUNS = new AtomicInteger();

  private final File root;
  private final FileChannel lock;
  private final AtomicInteger folders = new AtomicInteger();
  private final Map<String, File> filled = new HashMap<>();

  /** Holds a link to this folder's parent, if Hadoop would misread the parent's own path. */
  private final Optional<Scratch> detour;

  private Scratch(File root, Optional<Scratch> detour) throws IOException {
    this.root = root;
    this.detour = detour;
    // Locked before it has its name, so that no other run ever finds it free.
    File draft = new File(root, LOCK + "-draft");
    lock = FileChannel.open(draft.toPath(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    lock.lock();
    Files.move(draft.toPath(), new File(root, LOCK).toPath());
  }

  /** A new folder; in a process that the start script began, inside the process's own. */
  public static Scratch create() throws IOException {
    String given = System.getProperty(GIVEN);
    File parent =
        new File(given != null ? given : System.getProperty("java.io.tmpdir")).getAbsoluteFile();
    Optional<Scratch> detour = Optional.empty();
    if (!PLAIN.matcher(parent.getPath()).matches() && Files.isWritable(PLAIN_FOLDER.toPath())) {
      detour = Optional.of(among(PLAIN_FOLDER, Optional.empty()));
      var link = new File(detour.get().root, "link").toPath();
      parent = Files.createSymbolicLink(link, parent.toPath()).toFile();
    }
    return given == null
        ? among(parent, detour)
        : new Scratch(
            Files.createDirectory(new File(parent, "." + RUNS.incrementAndGet()).toPath()).toFile(),
            detour);
  }

  /** Takes charge of the folder that the start script made, if it made one. */
  public static Optional<Scratch> adopt() throws IOException {
    String given = System.getProperty(GIVEN);
    if (given == null) {
      return Optional.empty();
    }
    Scratch scratch = new Scratch(new File(given), Optional.empty());
    sweep(scratch.root.getParentFile());
    return Optional.of(scratch);
  }

  /** Whether the start script began this process. */
  static boolean ownsProcess() {
    return System.getProperty(GIVEN) != null;
  }

  /** Whether it did so in the user's folder, as a driver needs, and not in the scratch folder. */
  static boolean worksAmongUsersFiles() throws IOException {
    return ownsProcess()
        && !Files.isSameFile(new File(System.getProperty(GIVEN)).toPath(), new File(".").toPath());
  }

  /** A new, empty folder. */
  public File newFolder() throws IOException {
    return Files.createDirectory(new File(root, "d" + folders.incrementAndGet()).toPath()).toFile();
  }

  /** Puts files in an empty folder. */
  interface Filler {
    void fill(File empty) throws IOException;
  }

  /** A folder that is filled when it is first asked for, and then shared by samples and jobs. */
  synchronized File folderFor(String contents, Filler filler) throws IOException {
    File folder = filled.get(contents);
    if (folder == null) {
      folder = newFolder();
      filler.fill(folder);
      filled.put(contents, folder);
    }
    return folder;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      // A local job's thread may still be tidying up in it.
      for (int attempt = 0; attempt < 3 && root.exists(); attempt++) {
        FileUtil.fullyDelete(root);
      }
      if (detour.isPresent()) {
        detour.get().close();
      }
    }
  }

  /** A new folder among those of other processes. */
  private static Scratch among(File temporary, Optional<Scratch> detour) throws IOException {
    sweep(temporary);
    return new Scratch(Files.createTempDirectory(temporary.toPath(), OWN_PREFIX).toFile(), detour);
  }

  private static void sweep(File temporary) {
    File[] others =
        temporary.listFiles(
            (parent, name) -> name.startsWith(PREFIX) && !name.startsWith(OWN_PREFIX));
    for (File other : others == null ? new File[0] : others) {
      if (isAbandoned(other)) {
        FileUtil.fullyDelete(other);
      }
    }
  }

  private static boolean isAbandoned(File folder) {
    var path = folder.toPath();
    try {
      if (!Files.getOwner(path, LinkOption.NOFOLLOW_LINKS)
          .getName()
          .equals(System.getProperty("user.name"))) {
        return false;
      }
      try (FileChannel channel = FileChannel.open(path.resolve(LOCK), StandardOpenOption.WRITE);
          FileLock free = channel.tryLock()) {
        return free != null;
      }
    } catch (NoSuchFileException e) {
      // It has no lock yet, or never will: its name says which process made it.
      Matcher name = Pattern.compile(PREFIX + "(\\d{1,10})-.*").matcher(folder.getName());
      return name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty();
    } catch (IOException e) {
      return false;
    }
  }
}
