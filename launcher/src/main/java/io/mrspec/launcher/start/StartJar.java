package io.mrspec.launcher.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.launcher.plan.UserCode;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the start jar. */
public final class StartJar {
  private StartJar() {}

  /** Writes the jar that the argument names. Its bytes depend on the libraries alone. */
  public static void main(String[] args) throws IOException {
    File target = new File(args[0]).getAbsoluteFile();
    Map<String, byte[]> files = new TreeMap<>(DefaultSettings.files());
    LibraryIndex.files(UserCode.locationOf(StartJar.class), target.getParentFile())
        .forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
    files.putAll(LibraryClasses.files());
    try (var jar = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(target)))) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      for (var file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTime(0);
        jar.putNextEntry(entry);
        jar.write(file.getValue());
      }
    }
  }
}
