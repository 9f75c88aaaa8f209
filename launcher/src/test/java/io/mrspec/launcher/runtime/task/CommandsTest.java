package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.check.CheckResult;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.KeyFieldBasedComparator;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  private static final String SPLIT =
      "#!/usr/bin/awk -f\r\n{ for (i = 1; i <= NF; i++) { print $i \"\\t1\"; print \"reporter:counter:demo,words,1\" > \"/dev/stderr\" } }\n";
  private static final String SUM =
      "#!/usr/bin/awk -f\n$1 != last && NR > 1 { print last \"\\t\" n; n = 0 } { last = $1; n += $2 } END { if (NR) print last \"\\t\" n }\n";

  private Workbench bench;
  private Twins twins;

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    twins = new Twins(bench);
    bench.write("in/a.txt", "b a b\n");
  }

  @Test
  void eachRoleRunsItsOwnScriptAmongTheSideFiles() throws Exception {
    bench.write("scripts/split.awk", SPLIT);
    bench.write("scripts/sum.awk", SUM);
    Pipeline pipeline =
        twins.pipeline(
            """
            mapper: {use: command, run: split.awk}
            combiner: {use: command, run: awk -f sum.awk}
            reducer: {use: command, run: ./sum.awk}
            files: scripts/*.awk
            """);

    CheckResult checked = pipeline.check();
    var job = pipeline.run().job("job");

    assertThat(checked.requirePassed().warnings()).isEmpty();
    assertThat(bench.output()).containsExactly("a\t1", "b\t2");
    assertThat(job.counter("demo", "words")).isEqualTo(3);
    assertThat(Files.isExecutable(bench.folder().resolve("scripts/split.awk"))).isFalse();
  }

  @Test
  void aSecondarySortGivesTheFilesOfStreamingOnStockHadoop() throws Exception {
    Random random = new Random(5);
    bench.write(
        "in/a.txt",
        IntStream.range(0, 500)
            .mapToObj(n -> "k" + random.nextInt(9) + "." + (n * 37 % 500) + ".é" + n + "\n")
            .collect(Collectors.joining()));
    Map<String, String> settings =
        Map.of(
            "stream.map.output.field.separator", ".",
            "stream.num.map.output.key.fields", "2",
            "mapreduce.map.output.key.field.separator", ".",
            "mapreduce.partition.keypartitioner.options", "-k1,1",
            "mapreduce.partition.keycomparator.options", "-k1,1 -k2,2nr",
            "mapreduce.job.reduces", "3");
    JobConf stock = new JobConf();
    settings.forEach(stock::set);
    stock.set("hadoop.tmp.dir", bench.folder() + "/tmp");
    stock.set("mapreduce.client.completion.pollinterval", "20");
    stock.setOutputKeyComparatorClass(KeyFieldBasedComparator.class);
    String[] arguments = {
      "-input",
      bench.folder() + "/in",
      "-output",
      bench.folder() + "/stock",
      "-mapper",
      "/bin/cat",
      "-reducer",
      "/bin/cat -n",
      "-partitioner",
      KeyFieldBasedPartitioner.class.getName()
    };
    assertThat(ToolRunner.run(stock, new StreamJob(), arguments)).isZero();

    Pipeline pipeline =
        twins.pipeline(
            "mapper: {use: command, run: cat}\npartitioner: key-fields\nsort: key-fields\nreducer: {use: command, run: cat -n}");
    settings.forEach(pipeline::set);
    pipeline.check().requirePassed();
    pipeline.run();

    assertThat(bench.output()).hasSize(500);
    for (int part = 0; part < 3; part++) {
      assertThat(bench.folder().resolve("out/part-r-0000" + part))
          .hasSameBinaryContentAs(bench.folder().resolve("stock/part-0000" + part));
    }
  }

  @Test
  void streamingsOwnClassesRunInASpec() throws Exception {
    twins
        .pipeline(
            """
            mapper: org.apache.hadoop.streaming.PipeMapper
            types: {map-key: org.apache.hadoop.io.Text, map-value: org.apache.hadoop.io.Text}
            conf: {stream.map.streamprocessor: /bin/cat, mapred.map.runner.class: org.apache.hadoop.streaming.PipeMapRunner}
            """)
        .run();
    assertThat(bench.output()).containsExactly("b a b\t");
  }

  @Test
  void aParameterStaysOneWordAndNoShellReadsIt() throws Exception {
    String word = "it's \"$(echo x)\" ${user.name}; 温 *";
    bench.write(
        "s.yaml",
        """
        params: {word: }
        jobs:
          - mapper:
              use: command
              run: sh -c 'cat > /dev/null; printf "<%s>" "$@"' sh -w=${params.word} '' "a b"c
            reducers: 0
        """);
    bench.pipeline("s.yaml").input("in").param("word", word).run();
    assertThat(bench.output()).containsExactly("<-w=" + word + "><><a bc>\t");
  }

  @Test
  void aShellsOperatorIsRefusedUnlessItIsQuoted() throws Exception {
    for (String line : new String[] {"sh -c cat | sort", "cat > seen", "cat 2>/dev/null"}) {
      assertThatThrownBy(() -> twins.pipeline("mapper:\n  use: command\n  run: " + line).run())
          .hasMessageContaining("no shell reads 'run'");
    }
    twins.pipeline("mapper:\n  use: command\n  run: tr ' ' '|'").run();
    assertThat(bench.output()).containsExactly("b|a|b\t");
  }

  @Test
  void aProgramGetsTheRecordsOfAJobAsItsText() throws Exception {
    bench.write(
        "s.yaml",
        "jobs: [{use: word-count}, {mapper: {use: command, run: [tr, ab, AB]}, reducers: 0}]");
    bench.pipeline("s.yaml").input("in").run();
    assertThat(bench.output()).containsExactly("A\t1", "B\t2");
  }

  @Test
  void aRunTriesNoProgramOnASample() throws Exception {
    Pipeline pipeline =
        twins.pipeline(
            "mapper: {use: command, run: tee -a " + bench.folder() + "/seen}\nreducers: auto");
    pipeline.run();
    assertThat(bench.folder().resolve("seen")).hasContent("b a b");
    pipeline.check();
    assertThat(Files.readAllLines(bench.folder().resolve("seen"))).hasSizeGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mapper  | sh -c 'echo no such table >&2; exit 3' | exited with status 3\\s+no such table
          reducer | sh -c 'cat; echo too late >&2; exit 1' | the reducer .* status 1\\s+too late
          mapper  | no-such-program                        | status 127\\s+.*not found
          mapper  | sh map.sh                              | If map.sh is a file of yours
          mapper  | head -n 1                              | ended before it had read all its input
          mapper  | echo 'a                                | never closed
          mapper  | ~                                      | a command needs 'run'
          """)
  void aFailureSaysWhy(String role, String line, String message) throws IOException {
    bench.write("in/a.txt", "some words on a line\n".repeat(role.equals("mapper") ? 50_000 : 1));
    assertThatThrownBy(() -> twins.pipeline(role + ":\n  use: command\n  run: " + line).run())
        .hasMessageFindingMatch(message);
  }
}
