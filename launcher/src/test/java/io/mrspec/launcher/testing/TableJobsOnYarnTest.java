package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(MiniClusterExtension.class)
class TableJobsOnYarnTest {
  @Test
  void aChainOfJoinAggregateAndSort(MiniCluster cluster, @TempDir Path folder) throws Exception {
    String orders = "id,qty,price\n" + "7,2,0.10\n8,1,5\n9,3,1\n6,1,0.5\n".repeat(20);
    String shops =
        """
        {"id": 6, "country": "DE"}
        {"id": 7, "country": "DE"}
        {"id": 8, "country": "KR"}
        """;
    String spec =
        """
        jobs:
          - name: sales
            use: join
            inputs: [{input: '%s'}, {input: '%s'}]
            with: {on: id, kind: left}
            conf: {%s: 400}
            reducers: 2
          - use: aggregate
            with: {by: country, values: 'sum(qty * price) as revenue, count(distinct id) as shops'}
            reducers: 2
          - {use: sort, with: {order: revenue desc}, reducers: 2}
        """
            .formatted(
                cluster.write("orders.csv", orders),
                cluster.write("shops.jsonl", shops),
                FileInputFormat.SPLIT_MAXSIZE);

    var result =
        cluster.run(Pipeline.of(Files.writeString(folder.resolve("best.yaml"), spec).toString()));

    assertThat(cluster.lines(result.output()))
        .filteredOn(line -> !line.equals("country,revenue,shops"))
        .containsExactly("KR,100,1", ",60,1", "DE,14,2");
    assertThat(result.job("sales").counter(JobCounter.TOTAL_LAUNCHED_MAPS)).isGreaterThan(2);
    assertThat(result.jobs()).allMatch(job -> job.counter(JobCounter.TOTAL_LAUNCHED_REDUCES) >= 2);
  }
}
