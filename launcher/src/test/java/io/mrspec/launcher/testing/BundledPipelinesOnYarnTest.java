package io.mrspec.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.report.RunResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MiniClusterExtension.class)
class BundledPipelinesOnYarnTest {
  @Test
  void counts(MiniCluster cluster) throws Exception {
    String input = cluster.write("in.txt", "b a b\n");
    RunResult result = cluster.run(Pipeline.of("word-count").input(input));
    assertThat(cluster.lines(result.output())).containsExactly("a\t1", "b\t2");
  }
}
