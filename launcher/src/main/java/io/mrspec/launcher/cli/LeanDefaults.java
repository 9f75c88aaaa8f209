package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a jar of Hadoop's default settings without their descriptions, for the start script to put
 * first on the class path. Hadoop parses them anew a dozen times in a run, and they are mostly
 * prose.
 */
public final class LeanDefaults {
  private static final Pattern PROSE =
      Pattern.compile("(?s)<!--.*?-->|<description>.*?</description>|<\\?xml-stylesheet.*?\\?>");
  private static final Pattern INDENT =
      Pattern.compile("(</(?:name|value|property)>|<property>)\\s+");

  private LeanDefaults() {}

  /** Writes the jar that the argument names. Its bytes depend on Hadoop's files alone. */
  public static void main(String[] args) throws IOException {
    try (ZipOutputStream jar = new ZipOutputStream(new FileOutputStream(args[0]))) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      for (String name : List.of("core-default.xml", "mapred-default.xml", "yarn-default.xml")) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTime(0);
        jar.putNextEntry(entry);
        jar.write(lean(name));
      }
    }
  }

  static byte[] lean(String resource) throws IOException {
    try (InputStream in =
        requireNonNull(ClassLoader.getSystemResourceAsStream(resource), resource)) {
      String settings = PROSE.matcher(new String(in.readAllBytes(), UTF_8)).replaceAll("");
      return INDENT.matcher(settings).replaceAll("$1").getBytes(UTF_8);
    }
  }
}
