package io.mrspec.launcher.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Workbench;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a job gets from the jobs before it, and from Hadoop's distributed cache. */
class EarlierResultsTest {
  private static final String OUTPUT = "org.apache.hadoop.mapreduce.lib.output.";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    bench.write("in.txt", "c a d b\n");
  }

  @ParameterizedTest
  @CsvSource({
    "TextOutputFormat, side, Lines, '\t'",
    "SequenceFileOutputFormat, side.txt, Lines, '\t'",
    "SequenceFileOutputFormat, side.seq, Records, =",
    "MapFileOutputFormat, side, Records, ="
  })
  void aResultOfSeveralFilesIsOneSideFile(String format, String name, String reader, String between)
      throws Exception {
    run(
        """
        - mapper: words
          reducer: sum
          reducers: 3
          output-format: %s
          conf: {mapreduce.output.basename: other, mapreduce.output.fileoutputformat.compress: true}
        - {input: in.txt, mapper: fixtures.parity.Sides.%s, files: [{from: job1, as: %s}], conf: {side: %3$s}}
        """
            .formatted(OUTPUT + format, reader, name));

    assertThat(bench.output())
        .isEqualTo(Stream.of("a", "b", "c", "d").map(word -> word + between + 1).toList());
  }

  @ParameterizedTest
  @CsvSource({"csv, 2", "tsv, 2", "jsonl, 0"})
  void aTableOfSeveralFilesHasItsHeaderOnce(String format, int headerLines) throws Exception {
    bench.write("in.csv", "k,\"two\nlines\"\na,1\nb,2\nc,3\nd,4\n");

    run(
        """
        - {use: sort, input: in.csv, with: {order: k, format: %s}, reducers: 3, name: sorted}
        - {input: in.txt, mapper: fixtures.parity.Sides.Lines, reducers: 0, files: [{from: sorted, as: side}], conf: {side: side}}
        """
            .formatted(format));

    assertThat(bench.output()).hasSize(headerLines + 4).doesNotHaveDuplicates();
  }

  @Test
  void theJavaApiLeavesTheProgramsOwnFolderAlone() throws Exception {
    assertThat(new File("pom.xml")).isFile();
    bench.write("mine", "side");

    run(
        "- {mapper: fixtures.parity.Sides.EveryWay, reducers: 0, files: ['mine#pom.xml'], conf: {side: pom.xml}}");

    assertThat(bench.output()).containsExactly("side", "side", "side", "linked: false");
  }

  @Test
  void anArchiveIsUnpackedForTheChecksAndTheRun() throws Exception {
    try (var zip = new ZipOutputStream(Files.newOutputStream(bench.folder().resolve("a.zip")))) {
      zip.putNextEntry(new ZipEntry("list"));
      zip.write("packed".getBytes(UTF_8));
    }

    run(
        "- {mapper: fixtures.parity.Sides.Lines, conf: {side: box/list, mapreduce.job.cache.archives: 'a.zip#box'}}");

    assertThat(bench.output()).containsExactly("packed");
  }

  @Test
  void configureShapesTheJobByACounterOnceItIsKnown() throws Exception {
    run(
        """
        - {mapper: words, reducer: sum}
        - mapper: fixtures.parity.Sides.Setting
          configure: fixtures.parity.Sides.ByCount
          conf: {count: "${counters.job1/%s/REDUCE_OUTPUT_RECORDS}"}
        """
            .formatted(TaskCounter.class.getName()));

    assertThat(bench.parts()).hasSize(4);
    assertThat(bench.output()).containsExactly("33");
  }

  private void run(String jobs) throws Exception {
    bench.pipeline(bench.write("spec.yaml", "input: in.txt\njobs:\n" + jobs)).run();
  }
}
