package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Pipeline;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The cluster has none of Parquet's jars, so each job must bring those that it needs. */
@ExtendWith(MiniClusterExtension.class)
class ParquetOnYarnTest {
  @Test
  void partsWithDifferentDecimalsBecomeOneFileThatAJobReads(MiniCluster cluster) throws Exception {
    String table = "k,v\n" + "a,1\n".repeat(50) + "b,0.25\n";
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
                .param("by", "k")
                .param("values", "sum(v) as v"));

    assertThat(cluster.lines(sums.output())).containsExactly("k,v", "a,50", "b,0.25");
  }
}
