package io.mrspec.launcher.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FileUtil;

/** How an input is saved. */
enum Storage {
  PLAIN(1, "\n", ".txt"),
  CRLF(1, "\r\n", ".txt"),
  GZIP(1, "\n", ".gz"),
  EIGHT_GZIPS(8, "\n", ".gz"),
  MANY_FILES(2000, "\n", ".txt");

  private final int fileCount;
  private final String lineEnd;
  private final String suffix;

  Storage(int fileCount, String lineEnd, String suffix) {
    this.fileCount = fileCount;
    this.lineEnd = lineEnd;
    this.suffix = suffix;
  }

  /** A folder with this much of the data, written unless it is there already. */
  File folder(Data data, long megabytes, File cache) throws IOException {
    File folder = new File(cache, data + "-" + this + "-" + megabytes);
    if (!folder.exists()) {
      File draft = new File(cache, "draft");
      FileUtil.fullyDelete(draft);
      Files.createDirectories(draft.toPath());
      SplittableRandom random = new SplittableRandom(data.name().hashCode());
      for (int file = 0; file < fileCount; file++) {
        write(data, random, megabytes * 1_000_000 / fileCount, new File(draft, file + suffix));
      }
      Files.move(draft.toPath(), folder.toPath());
    }
    return folder;
  }

  /** Else whoever runs first would pay for bringing the files into memory. */
  static void readThrough(File folder) throws IOException {
    for (File file : FileUtil.listFiles(folder)) {
      Files.copy(file.toPath(), OutputStream.nullOutputStream());
    }
  }

  private void write(Data data, SplittableRandom random, long bytes, File file) throws IOException {
    try (FileOutputStream stored = new FileOutputStream(file);
        OutputStream out = suffix.equals(".gz") ? new GZIPOutputStream(stored, 1 << 16) : stored) {
      StringBuilder lines = new StringBuilder();
      for (long written = 0; written < bytes; lines.setLength(0)) {
        while (lines.length() < 1 << 14) {
          data.appendLine(random, lines);
          lines.append(lineEnd);
        }
        byte[] encoded = lines.toString().getBytes(UTF_8);
        out.write(encoded);
        written += encoded.length;
      }
    }
    sync(file);
  }

  /** Else the disk would still be writing it during a race. */
  static void sync(File file) throws IOException {
    try (FileChannel written = FileChannel.open(file.toPath(), StandardOpenOption.WRITE)) {
      written.force(false);
    }
  }
}
