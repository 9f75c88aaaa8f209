package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.rows.Stations;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.RunListener;
import io.mrspec.launcher.runtime.engine.Tuning;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MiniClusterExtension.class)
class BundledPipelinesOnYarnTest {
  private final MiniCluster cluster;

  BundledPipelinesOnYarnTest(MiniCluster cluster) {
    this.cluster = cluster;
  }

  @Test
  void severalReducersGiveTheLocalRunsBytes(@TempDir File folder) throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    String text =
        new Random(3)
            .ints(20_000, 0, 9000)
            .mapToObj(word -> "aéz中Q".charAt(word % 5) + Integer.toString(word, 36))
            .collect(Collectors.joining(" "));
    bench.pipeline("word-initials").input(bench.write("in.txt", text)).run();
    List<String> addresses = new ArrayList<>();

    RunResult result =
        cluster.run(
            Pipeline.of("word-initials")
                .input(cluster.write("in.txt", text))
                .set(MRJobConfig.NUM_REDUCES, "2")
                .set("count:" + FileInputFormat.SPLIT_MAXSIZE, "60000")
                .set("count:" + MRJobConfig.MAP_OUTPUT_COMPRESS, "true")
                .set("count:" + Tuning.BUDGET_BYTES, "20000")
                .listener(
                    new RunListener() {
                      @Override
                      public void started(
                          String label, String id, long bytes, Optional<String> address) {
                        addresses.add(address.orElseThrow());
                      }
                    }));

    assertThat(cluster.lines(result.output())).hasSize(5).isEqualTo(bench.output());
    assertThat(result.job("count").counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(20_000);
    assertThat(result.job("count").counter(TaskCounter.SHUFFLED_MAPS)).isEqualTo(2 * 2);
    assertThat(result.jobs())
        .zipSatisfy(
            addresses,
            (job, address) -> {
              assertThat(job.reducerRecords()).hasSize(2).doesNotContain(0L);
              assertThat(address)
                  .startsWith("http://")
                  .contains(job.id().replace("job", "application"));
            });
    assertThat(cluster.fileSystem().listStatus(result.output().getParent()))
        .extracting(file -> file.getPath().getName())
        .containsExactlyInAnyOrder("in.txt", result.output().getName());
  }

  @Test
  void sortReadsQuotedCells() throws Exception {
    assertThat(
            inOneContainer(
                "secondary-sort", "\"Lima, PE\",10\n\"say \"\"hi\"\"\",1\n\"Lima, PE\",9.50\n"))
        .containsExactly("Lima, PE\t9.5", "Lima, PE\t10", "say \"hi\"\t1");
  }

  @Test
  void flowAddsUp() throws Exception {
    assertThat(
            inOneContainer(
                "flow-totals",
                "phone,up,down\n15000000002,1,2\n13800000001,\"1,000\",0\n15000000002,3,4\n"))
        .containsExactly("13800000001\t1000\t0\t1000", "15000000002\t4\t6\t10");
  }

  @Test
  void weatherAverages() throws Exception {
    assertThat(
            inOneContainer(
                "temperature-average", "date;temp\n2024-03-01;7\n2024-03-02;NA\n3 Mar 2024;8,0\n"))
        .containsExactly("2024-03\t7.50");
  }

  @Test
  void rowMappersOfTheUserFeedOneReducer(@TempDir File folder) throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    bench.write(
        "spec.yaml",
        Stations.TWO_MAPPERS.formatted(
            cluster.write("table.csv", Stations.TABLE),
            cluster.write("lines.txt", Stations.LINES)));

    RunResult result =
        cluster.run(
            Pipeline.of(new File(folder, "spec.yaml").getPath())
                .set(MRJobConfig.NUM_REDUCES, "1")
                .set(MRJobConfig.JOB_UBERTASK_ENABLE, "true"));

    assertThat(cluster.lines(result.output())).isEqualTo(Stations.OF_BOTH);
  }

  private List<String> inOneContainer(String pipeline, String table) throws Exception {
    RunResult result =
        cluster.run(
            Pipeline.of(pipeline)
                .input(cluster.write("in.csv", table))
                .set(MRJobConfig.JOB_UBERTASK_ENABLE, "true"));
    return cluster.lines(result.output());
  }
}
