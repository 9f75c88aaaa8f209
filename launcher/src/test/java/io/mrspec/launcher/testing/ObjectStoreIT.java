package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Installed;
import io.mrspec.launcher.Installed.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The package on S3A, whose connector is given with --jars. Only the profile s3a runs it. */
@EnabledIfSystemProperty(named = "mrspec.connector", matches = ".+")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class ObjectStoreIT {
  private static final String S3 = SeaweedFs.BUCKET;

  @TempDir static File folder;
  private static SeaweedFs store;

  @BeforeAll
  @Timeout(120)
  static void start() throws Exception {
    store = new SeaweedFs(System.getProperty("weed", "weed"), new File(folder, "store"));
  }

  @AfterAll
  static void stop() {
    store.close();
  }

  @Test
  void aResultIsWrittenReplacedAndReadBack() throws Exception {
    write("old.txt", "old older\n");
    write("new.txt", "new\n");

    run("word-count -i old.txt -D mapreduce.job.reduces=2 -o " + S3 + "/counts");
    assertThat(store.read("counts/part-r-00001")).isPresent();
    String log = run("word-count -i new.txt --overwrite --verbose -o " + S3 + "/counts");
    run("word-count -i " + S3 + "/counts -o back");

    assertThat(log).contains("Using committer magic");
    assertThat(store.read("counts/part-r-00000")).hasValue("new\t1\n");
    assertThat(store.read("counts/part-r-00001")).isEmpty();
    assertThat(store.read("counts/_SUCCESS")).isPresent();
    assertThat(store.read(".counts.mrspec/lock-1")).isEmpty();
    assertThat(new File(folder, "back/part-r-00000")).content().contains("new\t1\n");
  }

  @Test
  void parquetIsCommittedAndOneFileReplaced() throws Exception {
    write("old.csv", "city,sales\nOslo,1\n");
    write("new.csv", "city,sales\nLima,2.5\nOslo,3\n");

    run("select -i old.csv -o " + S3 + "/sales.parquet");
    run("select -i new.csv --overwrite -o " + S3 + "/sales.parquet");
    run("select -i " + S3 + "/sales.parquet -o sales.csv");

    assertThat(Files.readAllLines(new File(folder, "sales.csv").toPath()))
        .hasSize(3)
        .contains("Lima,2.5");
  }

  @Test
  @ExtendWith(MiniClusterExtension.class)
  void containersGetTheConnectorAndASideFile(MiniCluster cluster) throws Exception {
    cluster.writeConfFolder(new File(folder, "conf").toPath());
    write("side.txt", "unread\n");
    write(
        "spec.yaml",
        """
        name: stored
        jobs:
          - {name: count, mapper: words, combiner: sum, reducer: sum}
          - name: copy
            files: [side.txt, {from: count, as: counts}]
            conf: {mapreduce.job.ubertask.enable: true}
        """);

    run("spec.yaml --conf conf -i %s -o %s/yarn".formatted(cluster.write("in", "b a b\n"), S3));

    assertThat(store.read("yarn/part-r-00000")).hasValue("a\t1\nb\t2\n");
  }

  private static void write(String name, String text) throws Exception {
    Files.writeString(new File(folder, name).toPath(), text);
  }

  private static String run(String arguments) throws Exception {
    String settings =
        store.settings().entrySet().stream()
            .map(setting -> "-D " + setting)
            .collect(Collectors.joining(" "));
    String command =
        "mrspec run %s %s --jars '%s' 2>&1"
            .formatted(arguments, settings, System.getProperty("mrspec.connector"));
    ProcessBuilder shell = Installed.shell(command, folder, folder);
    shell.environment().put("MRSPEC_OPTS", "-XX:TieredStopAtLevel=1");
    shell.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    Outcome outcome = Outcome.of(shell.start());
    assertThat(outcome.status()).as(outcome.text()).isZero();
    return outcome.text();
  }
}
