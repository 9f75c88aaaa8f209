package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Sequence files of the bundled plugins' classes, as 0.1.0 wrote them and as they are now. */
final class StoredRecordsTest {
  private static final String READS = "input-format: " + SequenceFileInputFormat.class.getName();
  private static final String WRITES = "output-format: " + SequenceFileOutputFormat.class.getName();
  private static final String LARGE = "13900000002 7 900000000000000000 900000000000000007";
  private static final String SMALL = "13800000001 15 201 216";
  private static final String SORTED =
      "partitioner: by-key, grouping: same-key, sort: {use: key-then-value, order: ";

  @TempDir Path folder;

  static Stream<Arguments> storedFiles() {
    return Stream.of(
        arguments("flow", "reducers: 0", SMALL + "/" + LARGE),
        arguments("flow", "combiner: flow-sum, reducer: flow-sum", SMALL + "/" + LARGE),
        arguments("flow", "mapper: rank-by-total", LARGE + "/" + SMALL),
        arguments("ranked", "reducers: 1", LARGE + "/" + SMALL),
        arguments("sort", SORTED + "asc}", " 3 y/a -2.5 \"t b\"/a 10 /b 1 x"),
        arguments(
            "sort", SORTED + "desc}, reducer: {use: first-rows, limit: 1}", " 3 y/a 10 /b 1 x"),
        arguments(
            "weather",
            "reducers: 0",
            "2024-01 300 200/2024-02 -0.123456789123399999999999999999 2"),
        arguments(
            "weather",
            "combiner: add-readings, reducer: readings-mean",
            "2024-01 1.50/2024-02 -0.06"));
  }

  @ParameterizedTest
  @MethodSource("storedFiles")
  void readsWhatTheFirstReleaseStoredAndItsOwnCopyOfThat(String name, String job, String lines)
      throws Exception {
    Workbench bench = new Workbench(folder);
    try (InputStream stored = getClass().getResourceAsStream("/stored-by-0.1.0/" + name + ".seq")) {
      bench.write("old.seq", stored.readAllBytes());
    }
    pipeline("{" + READS + ", reducers: 0, " + WRITES + "}").input("old.seq").output("copy").run();

    for (String input : List.of("old.seq", "copy")) {
      pipeline("{" + READS + ", " + job + "}").input(input).overwrite().run();
      assertThat(bench.output()).containsExactly(lines.replace(' ', '\t').split("/"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "asc, desc, a 10 x/a 9.5 /a -1 z/b 2 y",
    "desc, asc, a -1 z/a 9.5 /a 10 x/b 2 y",
    "desc, desc, a 10 x/a 9.5 /a -1 z/b 2 y"
  })
  void laterJobSortsRowsInItsOwnDirection(String first, String second, String lines)
      throws Exception {
    Workbench bench = new Workbench(folder);
    pipeline(
            "{name: one, mapper: keyed-rows, "
                + SORTED
                + first
                + "}}, {name: two, "
                + SORTED
                + second
                + "}}")
        .input(bench.write("in.csv", "b,2,y\na,9.5,\na,10,x\na,-1,z\n"))
        .run();
    assertThat(bench.output()).containsExactly(lines.replace(' ', '\t').split("/"));
  }

  private Pipeline pipeline(String jobs) throws IOException {
    Workbench bench = new Workbench(folder);
    return bench.pipeline(bench.write("spec.yaml", "jobs: [" + jobs + "]"));
  }
}
