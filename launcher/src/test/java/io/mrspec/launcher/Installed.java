package io.mrspec.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileUtil;

/** The package that the build has made, unpacked once into a folder with a space in its name. */
public final class Installed {
  private static File bin;

  private Installed() {}

  /** How a process ended, and what it wrote to its standard output. */
  public record Outcome(int status, String text) {
    public static Outcome of(Process process) throws IOException, InterruptedException {
      try {
        String text = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), text);
      } finally {
        process.destroyForcibly();
      }
    }
  }

  /** A bash command that finds {@code mrspec}, and this Java, on its path. */
  public static ProcessBuilder shell(String command, File folder, File temporary)
      throws IOException, InterruptedException {
    ProcessBuilder shell = new ProcessBuilder("bash", "-c", command).directory(folder);
    String java = System.getProperty("java.home");
    shell.environment().merge("PATH", bin() + ":" + java + "/bin", (old, own) -> own + ":" + old);
    shell.environment().putAll(Map.of("TMPDIR", temporary.getPath(), "JAVA_HOME", java));
    shell.environment().keySet().removeAll(List.of("HADOOP_CONF_DIR", "MRSPEC_OPTS"));
    return shell;
  }

  private static synchronized File bin() throws IOException, InterruptedException {
    if (bin == null) {
      File archive = new File(System.getProperty("mrspec.package"));
      // Test classes that run at once must not share it, and those that follow each other may.
      File home = new File(System.getProperty("mrspec.unpacked"));
      if (home.lastModified() < archive.lastModified()) {
        unpack(archive, home);
      }
      assertThat(home.listFiles()).hasSize(1);
      bin = new File(home.listFiles()[0], "bin");
      // The first start makes the class-data archive.
      assertThat(Outcome.of(shell("mrspec --version", home, home).start()).text())
          .startsWith("mrspec ");
    }
    return bin;
  }

  private static void unpack(File archive, File home) throws IOException, InterruptedException {
    FileUtil.fullyDelete(home);
    Files.createDirectories(home.toPath());
    Process tar = new ProcessBuilder("tar", "-xzf", archive.getPath()).directory(home).start();
    assertThat(tar.waitFor()).isZero();
  }
}
