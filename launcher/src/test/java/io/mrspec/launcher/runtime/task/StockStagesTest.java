package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StockStagesTest {
  private static final String TOKENS =
      "mapper: org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper\n";

  private Workbench bench;
  private Twins twins;

  @BeforeEach
  void writeInput(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    twins = new Twins(bench);
    bench.write("in/a", "b a\n");
  }

  @Test
  void hadoopsDefaultsBarNoStageEvenIfTheyAreSetByHand() {
    JobConf conf = new JobConf();
    new JobConf().forEach(setting -> conf.set(setting.getKey(), setting.getValue()));

    // To name Hadoop's own collector and shuffle is to ask for them.
    assertThat(StockStages.of(conf).lines().values())
        .hasSize(2)
        .allMatch(line -> line.matches(".*(collector|plugin)\\.class is set"));
    assertThat(StockStages.of(new JobConf()).lines()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.input.not-yet-invented, READING",
    "mapred.linerecordreader.maxlength, READING",
    "mapreduce.map.sort.not-yet-invented, SORTING",
    "mapreduce.output.not-yet-invented, WRITING",
    "mapreduce.map.skip.maxrecords, JOB"
  })
  void aSettingThatIsNotKnownToBeSafeLeavesItsStageToHadoop(String key, Stage stage) {
    JobConf conf = new JobConf();
    conf.set(key, "5");

    assertThat(StockStages.of(conf).lines()).containsOnlyKeys(stage);
  }

  @Test
  void aJobOnStockHadoopSaysWhyInOneLine() throws Exception {
    RunResult run = twins.pipeline(TOKENS + "conf: {mapreduce.map.skip.maxrecords: 1}").run();

    assertThat(bench.output()).containsExactly("a\t1", "b\t1");
    assertThat(run.notes())
        .containsExactly(
            "job 'job': the job runs on stock Hadoop, since mapreduce.map.skip.maxrecords is set");
  }

  @Test
  void recordsThatHadoopCutsAreStillDecodedAndChecked() throws Exception {
    bench.write("in/a", "caféçthé".getBytes(StandardCharsets.ISO_8859_1));
    Pipeline pipeline =
        twins.pipeline("mapper: words\nreducer: sum\nconf: {textinputformat.record.delimiter: ç}");

    assertThatThrownBy(pipeline::run).hasMessageContainingAll("in/a:1", "--encoding");
    pipeline.encoding(StandardCharsets.ISO_8859_1).run();
    assertThat(bench.output()).containsExactly("café\t1", "thé\t1");
  }

  @Test
  void aFileIsReadOnceByHoweverManyPaths() throws Exception {
    Files.createSymbolicLink(bench.folder().resolve("link"), bench.folder().resolve("in"));

    twins
        .pipeline(TOKENS + "input-format: " + TextInputFormat.class.getName())
        .input("in/a")
        .input("link")
        .input("i*/?")
        .run();

    assertThat(bench.output()).containsExactly("a\t1", "b\t1");
  }

  @Test
  void bytesAreCountedAsTheyAreReadAndWritten() throws Exception {
    bench.write("in/b", "0123456789\n");

    JobResult job =
        twins.pipeline("mapper: fixtures.parity.Current.Weighing\nreducers: 0").run().job("job");

    assertThat(bench.output()).containsExactly("4", "11");
    assertThat(job.counter(FileInputFormatCounter.BYTES_READ)).isEqualTo(15);
    assertThat(job.counter(FileOutputFormatCounter.BYTES_WRITTEN)).isEqualTo(5);
  }

  @Test
  void aMapRunnerTakesTheTypedRecordsOfTheJobBefore() throws Exception {
    bench.write("in/a", "b\na\nc\n");

    String spec =
        """
        jobs:
          - {reducers: 0}
          - {reducers: 0, conf: {mapred.map.runner.class: fixtures.parity.Former$Backwards}}
        """;
    bench.pipeline(bench.write("two.yaml", spec)).input("in").run();

    assertThat(bench.output()).containsExactly("c\t0", "a\t1", "b\t2");
  }
}
