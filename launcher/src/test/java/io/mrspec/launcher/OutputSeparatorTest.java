package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OutputSeparatorTest {
  private static final String KEY = "mapreduce.output.textoutputformat.separator";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  static Stream<Arguments> results() {
    return Stream.of(
        Arguments.of(
            "word-count",
            ",",
            "a,b \"\"\"c\"\"\" d",
            List.of("\"\"\"\"\"\"\"c\"\"\"\"\"\"\",1", "\"a,b\",1", "d,1")),
        Arguments.of("word-count-reversed", "::", "a: :b", List.of("\"a:\"::1", ":b::1")),
        Arguments.of(
            "word-initials",
            ";",
            ";a",
            List.of("\";\";1;1;1->1 2->0 3->0 4->0 5->0 6->0 7->0 8->0 9->0 10->0")),
        Arguments.of("flow-totals", ",", "13800000001 5 1", List.of("13800000001,5,1,6")),
        Arguments.of("flow-ranked", "|", "13800000001 5 1", List.of("13800000001|5|1|6")),
        Arguments.of("temperature-average", ".", "1 5", List.of("01.\"5.00\"")),
        Arguments.of(
            "secondary-sort",
            ",",
            "k,v,w,x\n\"a,b\",1,\"c\td\",\"\"\"e\"\n",
            List.of("\"a,b\",1,c\td,\"\"\"e\"")));
  }

  @ParameterizedTest
  @MethodSource("results")
  void standsBetweenAllCellsWithTheQuotesThatItNeeds(
      String pipeline, String separator, String input, List<String> output) throws Exception {
    bench.pipeline(pipeline).input(bench.write("in.txt", input)).set(KEY, separator).run();

    assertThat(bench.output()).isEqualTo(output);
  }

  @Test
  void isRefusedWhereItCantBeObeyed() throws Exception {
    bench.write("in.csv", "k,v\na,1\n");

    assertThatThrownBy(bench.pipeline("word-count").input("in.csv").set(KEY, "\"")::run)
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("a quote");
    assertThatThrownBy(bench.pipeline("select").input("in.csv").set(KEY, ";")::run)
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("format=tsv");
    bench.pipeline("select").input("in.csv").set(KEY, ",").run();
    assertThat(bench.output()).containsExactly("k,v", "a,1");
  }
}
