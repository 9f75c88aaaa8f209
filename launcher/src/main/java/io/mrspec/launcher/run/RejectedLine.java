package io.mrspec.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadRecord;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One line of {@code _rejected}: a bad record's file, line, reason and text. */
record RejectedLine(String file, String line, String reason, String text) {
  /** Takes the lines of a file in turn. */
  interface Taker {
    void take(RejectedLine line) throws IOException;
  }

  static void readAll(Path file, Configuration conf, Taker taker) throws IOException {
    try (BufferedReader lines = open(file, conf)) {
      for (String line; (line = lines.readLine()) != null; ) {
        taker.take(parse(line));
      }
    }
  }

  static RejectedLine firstIn(Path file, Configuration conf) throws IOException {
    try (BufferedReader lines = open(file, conf)) {
      return parse(lines.readLine());
    }
  }

  /** Whether its number counts from the start of a file, so that no other line has it. */
  boolean hasTruePlace() {
    return !line.equals("0")
        && !file.equals(JobFolder.NO_FILE)
        && !reason.contains(JobFolder.COUNTED_FROM);
  }

  /** What two jobs' lines for one record agree in. A line of JSON may hold several records. */
  String identity() {
    String own = text.strip();
    boolean needsText = !hasTruePlace() || own.startsWith("{") || own.startsWith("[");
    return file + "\t" + line + "\t" + (needsText ? own : "");
  }

  RejectedLine masked(Secrets secrets) {
    return new RejectedLine(
        secrets.mask(file), line, secrets.mask(reason), secrets.maskValues(text));
  }

  String asError() {
    return String.valueOf(
        new BadRecord(file, Long.parseLong(line), reason, text).toException().getMessage());
  }

  @Override
  public String toString() {
    return String.join("\t", file, line, reason, text);
  }

  private static BufferedReader open(Path file, Configuration conf) throws IOException {
    return new BufferedReader(new InputStreamReader(file.getFileSystem(conf).open(file), UTF_8));
  }

  private static RejectedLine parse(String line) {
    String[] cells = line.split("\t", 4);
    return new RejectedLine(cells[0], cells[1], cells[2], cells[3]);
  }
}
