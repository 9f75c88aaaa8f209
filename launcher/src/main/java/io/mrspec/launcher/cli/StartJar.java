package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.launcher.plan.ClassNames;
import io.mrspec.launcher.plan.UserCode;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.log4j.Logger;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.ClassNode;
import picocli.CommandLine;

/**
 * Writes the jar that the start script puts first on the class path. It has files of the libraries,
 * in forms that mean the same and are quicker to load.
 */
public final class StartJar {
  private static final List<String> DEFAULTS =
      List.of("core-default.xml", "mapred-default.xml", "yarn-default.xml");

  /** The libraries that every run uses, and that were compiled for Java 5. */
  private static final List<Class<?>> OF_OLD_JARS =
      List.of(CommandLine.class, Logger.class, org.slf4j.Logger.class);

  private StartJar() {}

  /** Writes the jar that the argument names. Its bytes depend on the libraries alone. */
  public static void main(String[] args) throws IOException {
    Logging.configure(false);
    try (ZipOutputStream jar =
        new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(args[0])))) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      for (String name : DEFAULTS) {
        add(jar, name, lean(name));
      }
      File folder = new File(args[0]).getAbsoluteFile().getParentFile();
      for (var file : LibraryIndex.files(UserCode.locationOf(StartJar.class), folder).entrySet()) {
        add(jar, file.getKey(), file.getValue().getBytes(UTF_8));
      }
      for (Class<?> ofJar : OF_OLD_JARS) {
        for (String name : ClassNames.in(UserCode.locationOf(ofJar))) {
          Optional<byte[]> renewed = renewed(name);
          if (renewed.isPresent()) {
            add(jar, name.replace('.', '/') + ".class", renewed.get());
          }
        }
      }
    }
  }

  private static void add(ZipOutputStream jar, String name, byte[] bytes) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTime(0);
    jar.putNextEntry(entry);
    jar.write(bytes);
  }

  /** An old class with stack maps added. Without them, Java verifies it anew at each start. */
  static Optional<byte[]> renewed(String className) throws IOException {
    ClassNode parsed = new ClassNode();
    new ClassReader(className).accept(parsed, 0);
    if (parsed.version != Opcodes.V1_5) {
      return Optional.empty();
    }
    parsed.version = Opcodes.V1_6;
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    try {
      parsed.accept(writer);
      return Optional.of(writer.toByteArray());
    } catch (TypeNotPresentException | LinkageError e) {
      // It needs a library that is not here, so no run uses it.
      return Optional.empty();
    }
  }

  /** Default settings with no prose, since Hadoop parses them a dozen times in a run. */
  static byte[] lean(String resource) {
    Configuration defaults = new Configuration(false);
    defaults.addResource(resource);
    Map<String, String> sorted = new TreeMap<>();
    defaults.forEach(setting -> sorted.put(setting.getKey(), setting.getValue()));
    Set<String> finals = defaults.getFinalParameters();
    StringBuilder xml = new StringBuilder("<configuration>");
    sorted.forEach(
        (name, value) ->
            xml.append(
                "<property name=\"%s\" value=\"%s\"%s/>"
                    .formatted(
                        name, quoted(value), finals.contains(name) ? " final=\"true\"" : "")));
    return xml.append("</configuration>").toString().getBytes(UTF_8);
  }

  /** A parser would read a plain line end or tab in an attribute as a space. */
  private static String quoted(String value) {
    return StringEscapeUtils.escapeXml10(value).replace("\n", "&#10;").replace("\t", "&#9;");
  }
}
