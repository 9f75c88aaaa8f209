package io.mrspec.launcher.run.output;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Joins files on a local disk, where the system copies the later pieces after the first. */
final class LocalFileJoiner extends FileJoiner {
  private final LocalFileSystem disk;

  LocalFileJoiner(Storage storage, LocalFileSystem disk) {
    super(storage);
    this.disk = disk;
  }

  /** A pipe or a device is none. */
  @Override
  boolean isFile(Path path) {
    return Files.isRegularFile(local(path));
  }

  @Override
  void join(List<Path> pieces, Path file, Optional<Path> model) throws IOException {
    if (model.isEmpty()) {
      append(pieces.subList(1, pieces.size()), pieces.get(0));
      storage.rename(pieces.get(0), file);
      return;
    }
    try {
      PosixFileAttributes old = Files.readAttributes(local(model.get()), PosixFileAttributes.class);
      createLike(local(model.get()), local(file));
      append(pieces, file);
      copyPermissions(old, local(file));
    } catch (IOException e) {
      Files.deleteIfExists(local(file));
      throw e;
    }
  }

  @Override
  void replace(Path from, Path to) throws IOException {
    // Hadoop would hold the new file to the old one's checksums.
    Files.deleteIfExists(local(Storage.child(to.getParent(), "." + to.getName() + ".crc")));
    storage.move(from, to);
  }

  /** Java can't read an ACL, but it copies one with a file. */
  private static void createLike(java.nio.file.Path model, java.nio.file.Path file)
      throws IOException {
    if (Files.isReadable(model)) {
      Files.copy(model, file, StandardCopyOption.COPY_ATTRIBUTES);
      Files.setPosixFilePermissions(file, EnumSet.of(OWNER_READ, OWNER_WRITE));
    }
    Files.write(file, new byte[0]);
  }

  private static void copyPermissions(PosixFileAttributes model, java.nio.file.Path file)
      throws IOException {
    Set<PosixFilePermission> mode = EnumSet.noneOf(PosixFilePermission.class);
    mode.addAll(model.permissions());
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      if (!view.readAttributes().group().equals(model.group())) {
        view.setGroup(model.group());
      }
    } catch (FileSystemException notAMember) {
      mode.removeAll(Set.of(GROUP_READ, GROUP_WRITE, GROUP_EXECUTE));
    }
    view.setPermissions(mode);
  }

  private void append(List<Path> pieces, Path file) throws IOException {
    try (FileChannel out = FileChannel.open(local(file), StandardOpenOption.WRITE)) {
      long length = out.size();
      out.position(length);
      try {
        for (Path piece : pieces) {
          try (FileChannel in = FileChannel.open(local(piece))) {
            for (long done = 0; done < in.size(); ) {
              done += in.transferTo(done, in.size() - done, out);
            }
          }
        }
      } catch (IOException e) {
        if (out.isOpen()) {
          out.truncate(length);
        }
        throw e;
      }
    }
  }

  private java.nio.file.Path local(Path path) {
    return disk.pathToFile(path).toPath();
  }
}
