package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.RunFailedException;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MiniClusterExtension.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class FailuresOnYarnTest {
  private final MiniCluster cluster;
  private final Workbench bench;

  FailuresOnYarnTest(MiniCluster cluster, @TempDir File folder) {
    this.cluster = cluster;
    bench = new Workbench(folder.toPath());
  }

  @Test
  void aJobThatFailsIsExplainedAndTheNextNeverStarts() throws Exception {
    Pipeline pipeline =
        pipeline("failing", "Numbers", "1\ntwo\n").set(MRJobConfig.MAP_MAX_ATTEMPTS, "1");

    assertThatThrownBy(() -> cluster.run(pipeline))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll(
            "job 'first' failed",
            "in.txt:2: mapper fixtures.cluster.Containers$Numbers failed: java.lang.NumberFormatException",
            "at fixtures.cluster.Containers$Numbers.map(Containers.java:",
            "while mapping: two")
        .hasMessageNotContaining("org.apache.hadoop");
    assertThat(applications("failing"))
        .extracting(ApplicationReport::getName)
        .containsExactly("failing: first");
    assertThat(cluster.fileSystem().listStatus(new Path(cluster.path(".")))).hasSize(1);
  }

  @Test
  void interruptingARunKillsItsApplication() throws Exception {
    Pipeline pipeline =
        pipeline("stuck", "Stuck", cluster.path("mapping"))
            .set(MRJobConfig.JOB_UBERTASK_ENABLE, "true");

    interrupt(pipeline, () -> cluster.fileSystem().exists(new Path(cluster.path("mapping"))));

    assertKilled("stuck");
  }

  @Test
  void anApplicationThatWasJustSubmittedIsKilledToo() throws Exception {
    interrupt(
        pipeline("early", "Stuck", cluster.path("mapping")),
        () -> !applications("early").isEmpty());

    assertKilled("early");
  }

  private void interrupt(Pipeline pipeline, Callable<Boolean> when) throws Exception {
    FutureTask<RunResult> run = new FutureTask<>(() -> cluster.run(pipeline));
    Thread runner = new Thread(run);
    runner.start();
    while (!when.call() && !run.isDone()) {
      Thread.sleep(20);
    }
    runner.interrupt();
    assertThatThrownBy(run::get).hasCauseInstanceOf(InterruptedException.class);
  }

  private void assertKilled(String pipeline) throws Exception {
    while (applications(pipeline).get(0).getFinalApplicationStatus()
        == FinalApplicationStatus.UNDEFINED) {
      Thread.sleep(100);
    }
    assertThat(applications(pipeline))
        .extracting(ApplicationReport::getFinalApplicationStatus)
        .containsExactly(FinalApplicationStatus.KILLED);
    assertThat(cluster.fileSystem().exists(new Path(cluster.path("output-1")))).isFalse();
  }

  private Pipeline pipeline(String name, String mapper, String input) throws IOException {
    String spec =
        "{name: %s, jobs: [{name: first, mapper: fixtures.cluster.Containers.%s}, {name: second}]}"
            .formatted(name, mapper);
    return bench
        .pipeline(bench.write("spec.yaml", spec))
        .input(cluster.write("in.txt", input))
        .noCheck();
  }

  private List<ApplicationReport> applications(String pipeline) throws Exception {
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(cluster.conf());
      yarn.start();
      return yarn.getApplications().stream()
          .filter(application -> application.getName().startsWith(pipeline + ":"))
          .toList();
    }
  }
}
