package io.mrspec.oldhadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.mrspec.launcher.testing.MiniCluster;
import io.mrspec.launcher.testing.MiniClusterExtension;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MiniClusterExtension.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class PackageOnOldHadoopIT {
  @TempDir static File folder;

  @BeforeAll
  static void unpack() throws Exception {
    assertThat(VersionInfo.getVersion()).matches("3\\.[34]\\..*");
    shell("tar -xzf '" + System.getProperty("mrspec.package") + "' --strip-components=1");
  }

  @Test
  void allThatTheLauncherAndItsTasksCallOfHadoopIsThere() throws Exception {
    ClassFileImporter importer = new ClassFileImporter();
    File[] own = new File(folder, "lib").listFiles((lib, name) -> name.startsWith("mrspec-"));
    assertThat(own).isNotEmpty();
    for (File file : own) {
      try (JarFile jar = new JarFile(file)) {
        assertThat(
                importer.importJar(jar).stream()
                    .flatMap(type -> type.getAccessesFromSelf().stream())
                    .filter(
                        access ->
                            access
                                .getTargetOwner()
                                .getName()
                                .matches("org\\.apache\\.hadoop\\.(?!streaming\\.).*"))
                    .filter(access -> access.getTarget().resolveMember().isEmpty())
                    .map(Object::toString))
            .isEmpty();
      }
    }
  }

  @Test
  void thePackageRunsTwoJobsOnAnArchive(MiniCluster cluster) throws Exception {
    cluster.writeConfFolder(new File(folder, "conf").toPath());
    zip(cluster, "in.zip", "tea and toast\nand jam\n");

    shell(
        "bin/mrspec run word-initials --conf conf -D initials:mapreduce.job.ubertask.enable=true"
            + " -D mapreduce.map.output.compress=true"
            + " -D mapreduce.map.output.compress.codec=org.apache.hadoop.io.compress.Lz4Codec"
            + " -i %s -o %s".formatted(cluster.path("in.zip"), cluster.path("out")));

    assertThat(cluster.lines(new Path(cluster.path("out"))))
        .map(line -> line.substring(0, 5))
        .containsExactly("a\t2\t1", "j\t1\t1", "t\t2\t2");
  }

  @Test
  void hadoopJarRunsTableJobsOnTheClustersOwnClassPath(MiniCluster cluster) throws Exception {
    cluster.writeConfFolder(new File(folder, "conf").toPath());
    zip(cluster, "in.zip", "phone,up,down\n13800000001,\"1,000\",0\n13800000001,3,4\n");
    String hadoopJar =
        "java -XX:TieredStopAtLevel=1 -cp 'conf:%s' org.apache.hadoop.util.RunJar"
                .formatted(cluster.conf().get("yarn.application.classpath"))
            + " lib/mrspec-launcher-*.jar -D mapreduce.job.ubertask.enable=true";

    shell(
        hadoopJar
            + " run flow-totals -i %s -o %s"
                .formatted(cluster.path("in.zip"), cluster.path("out")));

    assertThat(cluster.lines(new Path(cluster.path("out"))))
        .containsExactly("13800000001\t1003\t4\t1007");
  }

  @Test
  void tasksWriteAndReadParquet(MiniCluster cluster) throws Exception {
    cluster.writeConfFolder(new File(folder, "conf").toPath());
    String input = cluster.write("in.jsonl", "{\"k\":\"a\",\"n\":1.5}\n{\"k\":\"a\",\"n\":2}\n");
    String run = "bin/mrspec run %s --conf conf -D mapreduce.job.ubertask.enable=true -i %s -o %s";
    String sums = cluster.path("sums.parquet");

    shell(run.formatted("aggregate -p by=k -p 'values=sum(n) as n'", input, sums));
    shell(
        run.formatted(
            "select -p 'columns=upper(k) as k, 2 * n as n'", sums, cluster.path("out.csv")));

    assertThat(cluster.lines(new Path(cluster.path("out.csv")))).containsExactly("k,n", "A,7");
  }

  private static void zip(MiniCluster cluster, String name, String text) throws Exception {
    try (var zip = new ZipOutputStream(cluster.fileSystem().create(new Path(cluster.path(name))))) {
      zip.putNextEntry(new ZipEntry("data.csv"));
      zip.write(text.getBytes(UTF_8));
    }
  }

  private static void shell(String command) throws Exception {
    File log = new File(folder, "log");
    ProcessBuilder shell =
        new ProcessBuilder(List.of("bash", "-c", "exec " + command))
            .directory(folder)
            .redirectErrorStream(true)
            .redirectOutput(log);
    String java = System.getProperty("java.home");
    shell.environment().put("JAVA_HOME", java);
    shell.environment().merge("PATH", java + "/bin", (old, own) -> own + ":" + old);
    shell.environment().put("MRSPEC_OPTS", "-XX:TieredStopAtLevel=1");
    shell.environment().remove("HADOOP_CONF_DIR");
    Process process = shell.start();
    try {
      int status = process.waitFor();
      assertThat(status).as("%s", Files.readString(log.toPath())).isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
