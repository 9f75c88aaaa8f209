package io.mrspec.launcher.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Makes sure that two runners gave one answer. */
final class Answers {
  private Answers() {}

  /** Each is a file, or a folder of part files. Numbers may be spelt differently. */
  static void requireSame(File ours, File theirs, BigDecimal tolerance) throws IOException {
    try (BufferedReader first = open(ours);
        BufferedReader second = open(theirs)) {
      for (long line = 1; ; line++) {
        String a = first.readLine();
        String b = second.readLine();
        if (a == null && b == null) {
          return;
        }
        if (a == null || b == null || !(a.equals(b) || endInOneNumber(a, b, tolerance))) {
          throw new IOException(
              "the answers differ on line "
                  + line
                  + ": mrspec has '"
                  + a
                  + "', its peer '"
                  + b
                  + "'");
        }
      }
    }
  }

  private static boolean endInOneNumber(String a, String b, BigDecimal tolerance) {
    int last = a.lastIndexOf('\t') + 1;
    return b.regionMatches(0, a, 0, last)
        && new BigDecimal(a.substring(last))
                .subtract(new BigDecimal(b.substring(last)))
                .abs()
                .compareTo(tolerance)
            <= 0;
  }

  private static BufferedReader open(File result) throws IOException {
    File[] parts =
        result.isFile()
            ? new File[] {result}
            : result.listFiles((folder, name) -> name.startsWith("part-"));
    List<InputStream> streams = new ArrayList<>();
    for (File part : Arrays.stream(parts).sorted().toList()) {
      streams.add(new FileInputStream(part));
    }
    return new BufferedReader(
        new InputStreamReader(new SequenceInputStream(Collections.enumeration(streams)), UTF_8));
  }
}
