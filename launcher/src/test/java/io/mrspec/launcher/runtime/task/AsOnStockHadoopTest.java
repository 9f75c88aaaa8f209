package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.parity.Current;
import fixtures.plain.Curious;
import fixtures.plain.Helpers;
import fixtures.plain.Unusual;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.JobResult;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each job gives the files and the counts that it gives under a driver. */
class AsOnStockHadoopTest {
  private static final String LIB = "org.apache.hadoop.mapreduce.lib.";
  private static final String TOKENS = "mapper: " + LIB + "map.TokenCounterMapper\n";
  private static final String SUM = "reducer: " + LIB + "reduce.IntSumReducer\n";

  private Workbench bench;
  private Twins twins;

  @BeforeEach
  void writeInput(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    twins = new Twins(bench);
    bench.write("in/one", "\uFEFFbee ant\r\nné bee\n\ncat and more\nlast");
    bench.write("in/two", "ant\ndog\n");
  }

  @Test
  void aMapperSeesItsOffsetsFileAndSettingsAndHasFreshStatics() throws Exception {
    JobResult result =
        twins.assertAlike(
            "mapper: fixtures.plain.Curious.Witness\nreducers: 0\nconf: {witness.name: Ann}",
            job -> {
              job.setMapperClass(Curious.Witness.class);
              job.setNumReduceTasks(0);
              job.getConfiguration().set("witness.name", "Ann");
              // Hadoop's local runner, unlike a cluster, would share the static field.
              job.getConfiguration().setBoolean("witness.resets", true);
            });

    assertThat(result.counter(Curious.Lines.SEEN)).isEqualTo(7);
  }

  @Test
  void hadoopsCollectorMergesItsSpillsByAKeysRegisteredComparator() throws Exception {
    twins
        .pipeline(
            SUM
                + """
                mapper: fixtures.plain.Unusual.ManyNumbers
                reducers: 1
                conf: {map.sort.class: org.apache.hadoop.util.HeapSort, mapreduce.task.io.sort.mb: 1}
                """)
        .noCheck()
        .run();

    assertThat(bench.output()).hasSize(50).startsWith("49\t2800").endsWith("0\t2800");
  }

  @Test
  void aRefusedRecordIsNotCountedAndAValueMayPeekAtItsBytes() throws Exception {
    twins.assertAlike(
        "mapper: fixtures.plain.Unusual.Careless\nchecks: {skip: [map-types]}\nreducers: 1",
        job -> {
          job.setMapperClass(Unusual.Careless.class);
          job.setOutputKeyClass(Text.class);
          job.setOutputValueClass(Unusual.Peeking.class);
        });
  }

  @Test
  void multipleOutputsWorkWithLazyOutput() throws Exception {
    twins.assertAlike(
        TOKENS
            + "reducer: fixtures.plain.Helpers.Filer\nconfigure: fixtures.plain.Helpers.NamedOutputs",
        job -> {
          countWords(job);
          job.setReducerClass(Helpers.Filer.class);
          new Helpers.NamedOutputs().accept(job);
        });

    assertThat(bench.names("out")).contains("a", "words-r-00000").doesNotContain("part-r-00000");
  }

  @Test
  void aMapperMayRunInSeveralThreads() throws Exception {
    bench.write("in/many", "a b c d e f\n".repeat(3000));

    twins.assertAlike(
        SUM
            + "configure: fixtures.plain.Helpers.Threads\ntypes: {map-key: org.apache.hadoop.io.Text}",
        job -> {
          countWords(job);
          new Helpers.Threads().accept(job);
        });
  }

  @Test
  void aContextAndItsCountersMayBeCalledByReflection() throws Exception {
    String keys =
        "mapper: fixtures.parity.Current.Reflecting\nreducer: fixtures.parity.Current.ReflectingReducer";
    twins.assertAlike(
        keys,
        job -> {
          job.setMapperClass(Current.Reflecting.class);
          job.setReducerClass(Current.ReflectingReducer.class);
          job.setOutputValueClass(LongWritable.class);
        });
    assertThat(twins.pipeline(keys).check().summary()).isEqualTo("No fault found.");
  }

  @Test
  void aClassIsInitializedOnlyInTheTasksThatRunIt() throws Exception {
    bench.write("side.txt", "side");

    twins
        .pipeline(
            """
            mapper: fixtures.plain.Curious.EarlyReader
            reducer: fixtures.plain.Curious.EarlyMarker
            files: [side.txt]
            """)
        .noCheck()
        .run();

    assertThat(bench.output()).contains("dog\tside");
    assertThat(System.clearProperty("fixtures.plain.Curious$EarlyMarker")).isEqualTo("x");
  }

  @Test
  void aReducerCanMarkAndResetItsValues() throws Exception {
    StringBuilder table = new StringBuilder();
    for (int key = 0; key < 420; key++) {
      // One group is too large for the memory that marked values get.
      for (int value = 0; value <= (key == 10 ? 100 : key % 11); value++) {
        table
            .append(key)
            .append('\t')
            .append(value)
            .append("x".repeat(key == 10 ? 100_000 : 0))
            .append('\n');
      }
    }
    bench.write("in/one", table.toString());
    bench.write("in/two", "");

    twins.assertAlike(
        "input-format: "
            + LIB
            + "input.KeyValueTextInputFormat\nreducer: fixtures.plain.Curious.Rereader",
        job -> {
          job.setInputFormatClass(KeyValueTextInputFormat.class);
          job.setReducerClass(Curious.Rereader.class);
          // By default Hadoop makes a file for each mark.
          job.getConfiguration().setInt(MRJobConfig.REDUCE_MARKRESET_BUFFER_SIZE, 1 << 20);
        });
  }

  @Test
  void nLineInputHasATaskForEveryNLines() throws Exception {
    JobResult result =
        twins.assertAlike(
            TOKENS
                + SUM
                + "input-format: "
                + LIB
                + "input.NLineInputFormat\nconf: {mapreduce.input.lineinputformat.linespermap: 2}",
            job -> {
              countWords(job);
              job.setInputFormatClass(NLineInputFormat.class);
              NLineInputFormat.setNumLinesPerSplit(job, 2);
            });

    assertThat(result.counter(TaskCounter.SHUFFLED_MAPS)).isEqualTo(4);
  }

  @Test
  void combinedInputHasOneTaskForSmallFiles() throws Exception {
    JobResult result =
        twins.assertAlike(
            TOKENS + SUM + "input-format: " + LIB + "input.CombineTextInputFormat",
            job -> {
              countWords(job);
              job.setInputFormatClass(CombineTextInputFormat.class);
            });

    assertThat(result.counter(TaskCounter.SHUFFLED_MAPS)).isOne();
  }

  @Test
  void outputAndMapOutputCanBeCompressed() throws Exception {
    twins.assertAlike(
        TOKENS
            + SUM
            + """
        reducers: 2
        conf:
          mapreduce.map.output.compress: true
          mapreduce.output.fileoutputformat.compress: true
          mapreduce.output.fileoutputformat.compress.codec: org.apache.hadoop.io.compress.GzipCodec
        """,
        job -> {
          countWords(job);
          job.setNumReduceTasks(2);
          FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
        });

    assertThat(bench.names("out")).contains("part-r-00001.gz");
  }

  @Test
  void javaSerializationCarriesTheUsersOwnClasses() throws Exception {
    String serializer = "org.apache.hadoop.io.serializer.";
    Map<String, String> settings =
        Map.of(
            "io.serializations",
            serializer + "JavaSerialization," + serializer + "WritableSerialization",
            MRJobConfig.KEY_COMPARATOR,
            serializer + "JavaSerializationComparator");

    twins.assertAlike(
        "mapper: fixtures.plain.Helpers.Lengths\nreducer: fixtures.plain.Helpers.TotalLength\ninput: in/two\nconf: "
            + new com.fasterxml.jackson.databind.ObjectMapper().writeValueAsString(settings),
        job -> {
          settings.forEach(job.getConfiguration()::set);
          FileInputFormat.setInputPaths(job, bench.folder() + "/in/two");
          job.setMapperClass(Helpers.Lengths.class);
          job.setReducerClass(Helpers.TotalLength.class);
          job.setOutputKeyClass(String.class);
          job.setOutputValueClass(Helpers.Length.class);
        });
  }

  @Test
  void aSequenceFileThatOneRunWritesGivesTheNextItsTypes() throws Exception {
    twins
        .pipeline(TOKENS + "output-format: " + LIB + "output.SequenceFileOutputFormat")
        .output("words")
        .run();

    twins.assertAlike(
        "input: words\ninput-format: " + LIB + "input.SequenceFileInputFormat\n" + SUM,
        job -> {
          countWords(job);
          job.setMapperClass(Mapper.class);
          job.setInputFormatClass(SequenceFileInputFormat.class);
          FileInputFormat.setInputPaths(job, bench.folder() + "/words");
        });
  }

  private static void countWords(Job job) {
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputValueClass(IntWritable.class);
  }
}
