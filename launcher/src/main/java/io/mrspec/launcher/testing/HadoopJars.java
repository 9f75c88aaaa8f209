package io.mrspec.launcher.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;

/**
 * Picks Hadoop's jars, and the libraries that Hadoop brings, from the test's class path. It names
 * what belongs, so that a library of the test's own never reaches a container unasked.
 */
final class HadoopJars {
  private static final Pattern OF_HADOOP =
      Pattern.compile(
          String.join(
              "|",
              "hadoop-(annotations|auth|common|hdfs|mapreduce|registry|shaded|yarn).*",
              "commons-(beanutils|cli|codec|collections4?|compress|configuration2|io|lang3|logging|math3|net|text)",
              "jackson-(annotations|core|databind|jaxrs.*|module-jaxb.*)",
              "(jetty|websocket|jersey|hk2|guice|netty|kerby?|curator|zookeeper)(-.*)?",
              "(jakarta|javax|org\\.eclipse\\.persistence)\\..*",
              "jaxb-.*|jsp-api|jsr311-api|istack-commons-runtime|txw2|jettison|osgi-resource-locator",
              "aopalliance.*|javassist|guava|failureaccess|gson|protobuf-java|re2j|avro|snappy-java",
              "slf4j-(api|reload4j)|reload4j|woodstox-core|stax2-api|httpclient|httpcore|dnsjava",
              "bc(prov|pkix|util)-.*|nimbus-jose-jwt|metrics-core|leveldbjni-all|failsafe",
              "jackson-(core|mapper)-asl|paranamer|okhttp|okio|kotlin-stdlib.*"));

  private HadoopJars() {}

  /** Makes a folder of links to them, which stands for a node's Hadoop installation. */
  static File linkInto(File folder) throws IOException {
    Files.createDirectories(folder.toPath());
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      File jar = new File(entry).getAbsoluteFile();
      File link = new File(folder, jar.getName());
      if (jar.isFile() && isHadoops(jar.getName()) && !link.exists()) {
        Files.createSymbolicLink(link.toPath(), jar.toPath());
      }
    }
    return folder;
  }

  private static boolean isHadoops(String name) {
    return !name.endsWith("-tests.jar")
        && OF_HADOOP.matcher(name.replaceFirst("-\\d.*", "")).matches();
  }
}
