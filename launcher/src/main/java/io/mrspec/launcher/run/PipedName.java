package io.mrspec.launcher.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrspec.core.input.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Readers tell compression and JSON by a file's name, which what came through a pipe lacks. */
final class PipedName {
  private static final int HEAD_BYTES = 1 << 10;

  /** By how a file starts, read as Latin-1. */
  private static final Map<String, String> PACKINGS =
      Map.of(
          "\u001F\u008B",
          ".gz",
          "[(]\u00B5/\u00FD",
          ".zst",
          "BZh[1-9]1AY&SY",
          ".bz2",
          "\u00FD7zXZ",
          ".xz",
          "\u0004\"M\u0018",
          ".lz4",
          "PK\u0003\u0004",
          ".zip");

  private static final String JSON = "(\u00EF\u00BB\u00BF)?\\s*(\\[\\s*)?\\{\\s*[\"}]";

  private PipedName() {}

  /** Gives a file the suffixes of what it holds, unless its name has one, and returns its path. */
  static Path fitTo(Path file, Configuration conf) throws IOException {
    if (file.getName().contains(".")) {
      return file;
    }
    String stored = head(file, conf);
    String packing =
        PACKINGS.entrySet().stream()
            .filter(each -> starts(stored, each.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("");
    Path packed = rename(file, file.suffix(packing), conf);
    return starts(head(packed, conf), JSON)
        ? rename(packed, file.suffix(".json" + packing), conf)
        : packed;
  }

  private static boolean starts(String head, String pattern) {
    return Pattern.compile(pattern).matcher(head).lookingAt();
  }

  private static String head(Path file, Configuration conf) throws IOException {
    try (InputStream in = Compression.open(file, conf)) {
      return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    }
  }

  private static Path rename(Path from, Path to, Configuration conf) throws IOException {
    if (!from.equals(to) && !from.getFileSystem(conf).rename(from, to)) {
      throw new IOException("can't rename " + from + " to " + to);
    }
    return to;
  }
}
