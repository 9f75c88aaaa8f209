package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The cluster has none of Parquet's jars, so each job must bring those that it needs. */
@ExtendWith(MiniClusterExtension.class)
class ParquetOnYarnTest {
  @Test
  void partsWithDifferentDecimalsBecomeOneFileThatJobsRead(
      MiniCluster cluster, @TempDir Path folder) throws Exception {
    String table = "product,units,v\n" + "a,2,1\n".repeat(30) + "b,7,0.25\n";
    String parquet = cluster.path("rows.parquet");

    Pipeline.of("select")
        .on(cluster.conf())
        .input(cluster.write("in.csv", table))
        .output(parquet)
        .set(FileInputFormat.SPLIT_MAXSIZE, "120")
        .run();
    var sums =
        cluster.run(
            Pipeline.of("aggregate")
                .input(parquet)
                .param("by", "product")
                .param("values", "sum(v) as v")
                .set(MRJobConfig.JOB_UBERTASK_ENABLE, "true"));
    String spec =
        "jobs: [{input-format: rows, mapper: fixtures.rows.Sales, reducer: %s}]"
            .formatted(LongSumReducer.class.getName());
    var units =
        cluster.run(
            Pipeline.of(Files.writeString(folder.resolve("units.yaml"), spec).toString())
                .input(parquet)
                .set(MRJobConfig.JOB_UBERTASK_ENABLE, "true"));

    assertThat(cluster.lines(sums.output())).containsExactly("product,v", "a,30", "b,0.25");
    assertThat(cluster.lines(units.output())).containsExactly("a\t60", "b\t7");
  }
}
