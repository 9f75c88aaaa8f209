package io.mrspec.launcher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.cli.watch.Watch;
import io.mrspec.launcher.run.Pipes;
import io.mrspec.launcher.submit.Staging;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MiniClusterExtension.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ScheduledRunOnYarnTest {
  @Test
  void pipesBadRecordsAndSecretsWorkAsInThisProcess(MiniCluster cluster, @TempDir File folder)
      throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    bench.write(
        "s.yaml",
        """
        params: {pin: {secret: true, default: hunter2}}
        conf: {login: "${params.pin}", mapreduce.job.ubertask.enable: true}
        jobs: [{mapper: "%s", on-error: reject, reducers: 0}]
        """
            .formatted(fixtures.cluster.Picky.class.getName()));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    List<String> rejected = new ArrayList<>();

    bench
        .pipeline("s.yaml")
        .on(cluster.conf())
        .input("-")
        .output("-")
        .maxBadRecords("50%")
        .under(new Watch())
        .run(new Pipes(new ByteArrayInputStream("a\nx\n".getBytes(UTF_8)), printed, rejected::add));

    assertThat(printed.toString(UTF_8)).isEqualTo("a\ttrue\n");
    assertThat(rejected)
        .singleElement()
        .asString()
        .startsWith("stdin\t2\t")
        .contains("no way in with <redacted>");
    assertThat(
            cluster
                .fileSystem()
                .globStatus(
                    new org.apache.hadoop.fs.Path(
                        Staging.folderOf(cluster.conf()), "mrspec-pipes-*")))
        .isEmpty();
  }
}
