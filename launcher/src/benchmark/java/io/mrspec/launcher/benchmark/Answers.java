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
import java.util.stream.IntStream;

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
        if (a == null || b == null || !(a.equals(b) || areClose(a, b, tolerance))) {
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

  static void requireSameInAnyOrder(File ours, File theirs) throws IOException {
    if (digest(ours) != digest(theirs)) {
      throw new IOException("the answers have different rows");
    }
  }

  private static long digest(File result) throws IOException {
    try (BufferedReader lines = open(result)) {
      return lines.lines().mapToLong(Answers::hash).sum();
    }
  }

  /** Of a line whose last cell is a number, without its trailing zeros. */
  private static long hash(String line) {
    int end = line.length();
    while (line.lastIndexOf('.', end - 1) > line.lastIndexOf('\t')
        && "0.".indexOf(line.charAt(end - 1)) >= 0) {
      end--;
    }
    long hash = line.substring(0, end).hashCode();
    return hash * hash;
  }

  private static boolean areClose(String line, String other, BigDecimal tolerance) {
    String[] a = line.split("\t", -1);
    String[] b = other.split("\t", -1);
    try {
      return a.length == b.length
          && IntStream.range(0, a.length)
              .allMatch(
                  at ->
                      a[at].equals(b[at])
                          || new BigDecimal(a[at])
                                  .subtract(new BigDecimal(b[at]))
                                  .abs()
                                  .compareTo(tolerance)
                              <= 0);
    } catch (NumberFormatException notNumbers) {
      return false;
    }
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
