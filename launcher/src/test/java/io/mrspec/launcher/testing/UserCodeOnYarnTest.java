package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.cluster.Containers;
import fixtures.drivers.TfIdf;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.PluginJar;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.cli.Commands;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MiniClusterExtension.class)
class UserCodeOnYarnTest {
  private final MiniCluster cluster;
  @TempDir File folder;

  UserCodeOnYarnTest(MiniCluster cluster) {
    this.cluster = cluster;
  }

  @Test
  void aPluginBringsItsOwnGuavaThroughTheCommandLine() throws Exception {
    cluster.writeConfFolder(new File(folder, "conf").toPath());
    StringWriter said = new StringWriter();

    int status =
        new Commands(new PrintWriter(said), new PrintWriter(said), folder)
            .execute(
                "run",
                PluginJar.PIPELINE,
                "--conf",
                "conf",
                "--jars",
                PluginJar.build(folder, "acme").getName(),
                "-i",
                cluster.write("in.txt", "world\n"),
                "-o",
                cluster.path("out"),
                "-D",
                MRJobConfig.JOB_UBERTASK_ENABLE + "=true");

    assertThat(status).as("%s", said).isZero();
    assertThat(said.toString()).containsPattern("http://.*application_");
    assertThat(cluster.lines(new Path(cluster.path("out")))).containsExactly("hello\tworld");
  }

  @Test
  void sourcesScriptsAndStreamingAreShipped() throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    bench.write("up.sh", "tr a-z A-Z\n");
    bench.write(
        "Same.java",
        "public class Same<K, V> extends org.apache.hadoop.mapreduce.Reducer<K, V, K, V> {}");
    bench.write(
        "s.yaml",
        "{jars: Same.java, jobs: [{mapper: {use: command, run: up.sh}, reducer: Same, files: up.sh}]}");

    bench
        .pipeline("s.yaml")
        .on(cluster.conf())
        .input(cluster.write("in.txt", "b\t1\na\t2\n"))
        .output(cluster.path("out"))
        .run();

    assertThat(cluster.lines(new Path(cluster.path("out")))).containsExactly("A\t2", "B\t1");
  }

  @Test
  void retriedTasksCountOnceAndTheNextJobGetsItsSideFiles() throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    bench.write("my list, v2.txt", "from the launcher's disk\n");
    String spec =
        """
        name: retried
        jobs:
          - name: count
            mapper: fixtures.cluster.Containers.ShakyWords
            reducer: fixtures.cluster.Containers.ShakySum
            conf: {mapreduce.map.memory.mb: 384, mapreduce.reduce.memory.mb: 2048}
          - name: look
            mapper: fixtures.cluster.Containers.Surroundings
            reducers: 0
            files: ["my list, v2.txt", "%s#stored", {from: count, as: counts}]
            conf: {mapreduce.job.ubertask.enable: true}
        """
            .formatted(cluster.write("side.txt", "from HDFS\n"));
    try (OutputStream out = cluster.fileSystem().create(new Path(cluster.path("in.txt")))) {
      out.write("b a\ncafé\nb\n".getBytes(StandardCharsets.ISO_8859_1));
    }

    RunResult result =
        cluster.run(
            bench
                .pipeline(bench.write("spec.yaml", spec))
                .input(cluster.path("in.txt"))
                .maxBadRecords(1));

    assertThat(cluster.lines(result.output()))
        .containsExactly(
            "my list, v2.txt\tfrom the launcher's disk",
            "stored\tfrom HDFS",
            "counts\ta\t1 | b\t2",
            "a\t1",
            "b\t2");
    assertThat(cluster.lines(new Path(result.output(), "_rejected")))
        .singleElement()
        .asString()
        .contains("in.txt\t2\t");
    JobResult count = result.job("count");
    assertThat(count.counter(JobCounter.NUM_FAILED_MAPS)).isOne();
    assertThat(count.counter(JobCounter.NUM_FAILED_REDUCES)).isOne();
    assertThat(count.counter(Containers.GROUP, "retried")).isEqualTo(2);
    assertThat(count.counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(3);
    assertThat(count.counter(TaskCounter.REDUCE_OUTPUT_RECORDS)).isEqualTo(2);
    assertThat(count.counter(TaskSettings.COUNTER_GROUP, TaskSettings.BAD_RECORDS)).isOne();
    assertThat(count.counter(Containers.GROUP, "MAP heap")).isBetween(200L, 384L);
    assertThat(count.counter(Containers.GROUP, "REDUCE heap")).isBetween(1200L, 2048L);
  }

  @Test
  void tfIdfGivesWhatItsDriverGives() throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    for (var document : Map.of("in/one", "a b b\nc\n", "in/two", "b d\n").entrySet()) {
      bench.write(document.getKey(), document.getValue());
      cluster.write(document.getKey(), document.getValue());
    }
    Path local = new Path(folder.toURI());
    Path stock = TfIdf.drive(new Path(local, "in"), new Path(local, "stock"));
    String spec = new File(TfIdf.class.getResource("tf-idf.yaml").toURI()).getPath();

    RunResult result =
        cluster.run(
            Pipeline.of(spec)
                .input(cluster.path("in"))
                .set(MRJobConfig.JOB_UBERTASK_ENABLE, "true"));

    assertThat(cluster.lines(result.output())).hasSize(5).isEqualTo(cluster.lines(stock));
  }
}
