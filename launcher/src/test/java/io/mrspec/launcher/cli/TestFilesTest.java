package io.mrspec.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestFilesTest {
  /** Writes its side file's text before each line. */
  public static final class Prefixed extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void map(LongWritable at, Text line, Context context)
        throws IOException, InterruptedException {
      Path side = Path.of(context.getCacheFiles()[0].getPath());
      context.write(new Text(Files.readString(side).strip() + line), NullWritable.get());
    }
  }

  private Terminal terminal;
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    terminal = new Terminal(folder);
    bench = terminal.bench;
    bench.write("real.txt", "real\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "real.txt | real.txt",
        "./real.txt | real.txt",
        "logs/ | logs/day/a.txt",
        "logs/*.gz | logs/*.gz",
        "logs/*.gz | logs/a.gz",
        "logs/*/ | logs/day/a.zst",
        "../up.txt | ../up.txt",
        "/data/a.txt | /data/a.txt",
        "hdfs://nowhere.invalid/a | hdfs://nowhere.invalid/a",
        "${params.day}.txt | monday.txt",
        "${params.day}.txt | ${params.day}.txt"
      })
  void linesStandInForAnyPath(String path, String key) throws IOException {
    bench.write(
        "s.yaml",
        """
        params: {day: monday}
        input: '%1$s'
        jobs: [{inputs: [{input: '%1$s', mapper: words}, {from: input, mapper: words}], reducer: sum}]
        tests: [{files: {'%2$s': [a]}, output: ["a\\t2"]}]
        """
            .formatted(path, key));

    terminal.run("test s.yaml");

    assertThat(terminal.printed).contains("1 passed, 0 failed");
  }

  @Test
  void aResultUnderAnotherBaseNameIsCompared() throws IOException {
    bench.write(
        "s.yaml",
        "{conf: {mapreduce.output.basename: own}, jobs: [{mapper: words}], tests: [{input: [a], output: []}]}");

    assertThat(terminal.run("test s.yaml")).isEqualTo(1);
    assertThat(terminal.printed).contains("+ a\t1");
  }

  @Test
  void aTestWithOnlyFilesHasAnEmptyInput() throws IOException {
    bench.write(
        "s.yaml",
        "{jobs: [{inputs: [{from: input}, {input: a}]}], tests: [{files: {a: []}, output: []}]}");

    assertThat(terminal.run("test s.yaml")).as(terminal.printed).isZero();
  }

  @Test
  void aRealInputIsNeverReadAndASideFileOnlyWithoutFiles() throws IOException {
    bench.write(
        "own.yaml",
        "{jobs: [{input: real.txt, mapper: words}], tests: [{output: [\"real\\t1\"]}]}");
    bench.write(
        "side.yaml",
        """
        input: in.txt
        jobs: [{mapper: '%s', files: real.txt#prefix}]
        tests:
          - {name: given, input: [a], files: {real.txt: [x]}, output: [xa]}
          - {name: shipped, input: [a], output: [reala]}
          - {name: forgotten, files: {in.txt: [a]}, output: [reala]}
        """
            .formatted(Prefixed.class.getName()));

    assertThat(terminal.run("test own.yaml")).isEqualTo(1);
    assertThat(terminal.printed).contains("never reads the real 'real.txt'");
    terminal.run("test side.yaml");
    assertThat(terminal.printed)
        .containsSubsequence(
            "passed  given", "passed  shipped", "FAILED  forgotten", "never reads the real");
  }
}
