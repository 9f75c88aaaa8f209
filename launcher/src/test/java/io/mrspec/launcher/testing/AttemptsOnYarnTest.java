package io.mrspec.launcher.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import fixtures.cluster.Attempts;
import fixtures.cluster.Containers;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MiniClusterExtension.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class AttemptsOnYarnTest {
  private final MiniCluster cluster;
  private final Workbench bench;

  AttemptsOnYarnTest(MiniCluster cluster, @TempDir File folder) {
    this.cluster = cluster;
    bench = new Workbench(folder.toPath());
  }

  @Test
  void slowTasksOutliveTheTimeoutAndAUmaskBarsNoShuffle() throws Exception {
    // In one container, since the time to start another counts against the timeout.
    String spec =
        """
        name: slow
        jobs:
          - name: slow
            mapper: fixtures.cluster.Attempts.SlowWriter
            reducer: fixtures.cluster.Attempts.SlowReader
            conf:
              mapreduce.job.ubertask.enable: true
              mapreduce.task.timeout: 5000
              mapreduce.task.timeout.check-interval-ms: 200
              mapreduce.task.progress-report.interval: 200
              fs.permissions.umask-mode: "077"
        """;

    RunResult result = cluster.run(pipeline(spec).input(cluster.write("in.txt", "a\n")));

    assertThat(cluster.lines(result.output()))
        .containsExactly("a\t" + Attempts.STEPS, "mode\trw-r-----", "mode\trw-r-----");
  }

  @Test
  void aSpeculativeTwinAndAKilledAttemptChangeNothing() throws Exception {
    String spec =
        """
        name: twins
        jobs:
          - name: count
            mapper: fixtures.cluster.Attempts.Stalling
            reducer: org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer
            output-format: fixtures.cluster.Attempts.DyingOutput
            conf:
              signals: "%s"
              mapreduce.map.speculative: true
              mapreduce.task.progress-report.interval: 200
              mapreduce.job.speculative.retry-after-speculate: 500
              mapreduce.job.reduce.slowstart.completedmaps: 1
        """
            .formatted(cluster.path("signals"));
    // Far into its split, so that the stalled task has reported some progress, but not much.
    write("in/one.txt", "café\n" + "b\n".repeat(1_000) + "stall\n" + "a\n".repeat(100_000));
    write("in/two.txt", "thé\nb\n");

    RunResult result = cluster.run(pipeline(spec).input(cluster.path("in")).maxBadRecords(2));

    JobResult job = result.job("count");
    assertThat(job.counter(JobCounter.TOTAL_LAUNCHED_MAPS)).isGreaterThan(2);
    assertThat(job.counter(JobCounter.NUM_FAILED_MAPS)).isZero();
    assertThat(job.counter(JobCounter.TOTAL_LAUNCHED_REDUCES)).isEqualTo(2);
    assertThat(cluster.lines(result.output())).containsExactly("a\t100000", "b\t1001", "stall\t1");
    assertThat(cluster.lines(new Path(result.output(), "_rejected")))
        .satisfiesExactly(
            line -> assertThat(line).contains("one.txt\t1\t"),
            line -> assertThat(line).contains("two.txt\t1\t"));
    assertThat(job.counter(TaskSettings.COUNTER_GROUP, TaskSettings.BAD_RECORDS)).isEqualTo(2);
    assertThat(job.counter(Containers.GROUP, "lines")).isEqualTo(101_002);
    assertThat(job.counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(101_002);
    assertThat(job.counter(TaskCounter.REDUCE_OUTPUT_RECORDS)).isEqualTo(3);
    assertThat(job.reducerRecords()).containsExactly(101_002L);
  }

  private Pipeline pipeline(String spec) throws IOException {
    return bench.pipeline(bench.write("spec.yaml", spec)).noCheck();
  }

  private void write(String name, String latin1) throws IOException {
    try (OutputStream out = cluster.fileSystem().create(new Path(cluster.path(name)))) {
      out.write(latin1.getBytes(ISO_8859_1));
    }
  }
}
