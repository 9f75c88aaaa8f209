package io.mrspec.launcher.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.launcher.run.RunRecord;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** The file of {@code --status}. A reader finds a whole one or none, and never an earlier run's. */
final class StatusFile {
  private static final int HEAD_BYTES = 200;

  private final File file;
  private final File draft;

  /** Deletes an earlier status, which would outlast a process that is killed outright. */
  StatusFile(File file) throws IOException {
    this.file = file;
    draft =
        new File(
            file.getParentFile(),
            "." + file.getName() + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    if (!WatchFile.isStream(file)) {
      Files.delete(Files.createFile(draft.toPath()));
      if (isStatus(file)) {
        Files.delete(file.toPath());
      }
    }
  }

  /** It uses no channel, which an interrupt would close. */
  void write(RunRecord record, RunRecord.State state, Optional<String> error) throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    record.write(state, error, json);
    if (WatchFile.isStream(file)) {
      try (OutputStream out = new FileOutputStream(file, true)) {
        json.writeTo(out);
      }
      return;
    }
    try {
      try (FileOutputStream out = new FileOutputStream(draft)) {
        json.writeTo(out);
        out.getFD().sync();
      }
      Files.move(draft.toPath(), file.toPath(), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft.toPath());
    }
  }

  /** Any other file may yet turn out to be the run's input. */
  private static boolean isStatus(File file) throws IOException {
    if (!file.exists()) {
      return false;
    }
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8)
          .matches("(?s)\\{.*\"state\" ?: ?\"(succeeded|failed|refused|stopped)\".*");
    }
  }
}
