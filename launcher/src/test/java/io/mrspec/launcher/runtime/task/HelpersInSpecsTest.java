package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.plan.Planner;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a driver does through Hadoop's helpers, said in a spec. */
class HelpersInSpecsTest {
  private static final String SOURCE =
      """
      import java.io.IOException;
      import java.util.*;
      import org.apache.avro.Schema;
      import org.apache.avro.mapred.AvroKey;
      import org.apache.hadoop.io.*;
      import org.apache.hadoop.mapred.*;
      import org.apache.hadoop.mapreduce.Job;
      public class Own {
        public static class Aside extends org.apache.hadoop.mapreduce.Mapper<Object, Text, Text, Text> {
          protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
            var outputs = new org.apache.hadoop.mapreduce.lib.output.MultipleOutputs<>(context);
            outputs.write("plain", line, line);
            outputs.write("sizes", line, new IntWritable(line.getLength()));
            outputs.close();
          }
        }
        public static class OldAside extends MapReduceBase implements Mapper<Object, Text, Text, Text> {
          org.apache.hadoop.mapred.lib.MultipleOutputs outputs;
          public void configure(JobConf job) { outputs = new org.apache.hadoop.mapred.lib.MultipleOutputs(job); }
          public void map(Object offset, Text line, OutputCollector<Text, Text> out, Reporter reporter) throws IOException {
            outputs.getCollector("plain", reporter).collect(line, line);
            outputs.getCollector("sizes", reporter).collect(line, new IntWritable(line.getLength()));
          }
          public void close() throws IOException { outputs.close(); }
        }
        public static class Lenient extends org.apache.hadoop.mapreduce.Mapper<Object, Text, Text, Text> {
          protected void map(Object offset, Text line, Context context) {
            try { context.write(line, line); } catch (Exception e) {}
          }
        }
        public static class Parses extends org.apache.hadoop.mapreduce.Mapper<Text, Text, Text, Text> {
          protected void map(Text key, Text value, Context context) { Integer.parseInt(key.toString()); }
        }
        public static class Runner implements MapRunnable<LongWritable, Text, Text, LongWritable> {
          public void configure(JobConf job) {}
          public void run(RecordReader<LongWritable, Text> in, OutputCollector<Text, LongWritable> out, Reporter reporter) throws IOException {
            LongWritable offset = in.createKey();
            for (Text line = in.createValue(); in.next(offset, line); ) out.collect(line, offset);
          }
        }
        public static class Committer extends FileOutputCommitter {
          public void commitJob(JobContext job) throws IOException {
            super.commitJob(job);
            var mark = new org.apache.hadoop.fs.Path(FileOutputFormat.getOutputPath(job.getJobConf()), "committed");
            mark.getFileSystem(job.getJobConf()).create(mark).close();
          }
        }
        public static class ToAvro extends org.apache.hadoop.mapreduce.Mapper<Object, Text, AvroKey<CharSequence>, NullWritable>
            implements java.util.function.Consumer<Job> {
          public void accept(Job job) { org.apache.avro.mapreduce.AvroJob.setOutputKeySchema(job, Schema.create(Schema.Type.STRING)); }
          protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(new AvroKey<>(line.toString()), NullWritable.get());
          }
        }
        public static class FromAvro extends org.apache.hadoop.mapreduce.Mapper<AvroKey<CharSequence>, NullWritable, Text, NullWritable> {
          protected void map(AvroKey<CharSequence> key, NullWritable none, Context context) throws IOException, InterruptedException {
            context.write(new Text(key.datum().toString()), none);
          }
        }
      }
      """;

  private Workbench bench;
  private Twins twins;

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    twins = new Twins(bench);
    bench.write("in/a.txt", "b1 A b1\n");
    bench.write("Own.java", SOURCE);
  }

  @Test
  void listsOfPartsAreHadoopsChains() throws Exception {
    twins.assertAlike(
        """
        mapper:
          - {use: org.apache.hadoop.mapreduce.lib.map.RegexMapper, conf: {mapreduce.mapper.regex: '\\w+'}}
          - org.apache.hadoop.mapreduce.lib.map.InverseMapper
          - {use: org.apache.hadoop.mapreduce.lib.map.RegexMapper, conf: {mapreduce.mapper.regex: '\\D'}}
        reducer: [org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer, org.apache.hadoop.mapreduce.lib.map.InverseMapper]
        """,
        job -> {
          Class<?> number = LongWritable.class;
          ChainMapper.addMapper(
              job, RegexMapper.class, number, Text.class, Text.class, number, regex("\\w+"));
          ChainMapper.addMapper(
              job, InverseMapper.class, Text.class, number, number, Text.class, null);
          ChainMapper.addMapper(
              job, RegexMapper.class, number, Text.class, Text.class, number, regex("\\D"));
          ChainReducer.setReducer(
              job, LongSumReducer.class, Text.class, number, Text.class, number, null);
          ChainReducer.addMapper(
              job, InverseMapper.class, Text.class, number, number, Text.class, null);
        });
    assertThat(bench.output()).containsExactly("1\tA", "2\tb");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mapper: [{use: words, lowercase: true}, org.apache.hadoop.mapreduce.lib.map.InverseMapper]                 | 1 a,1 b1,1 b1
          mapper: [org.apache.hadoop.mapred.lib.TokenCountMapper, org.apache.hadoop.mapred.lib.InverseMapper]        | 1 A,1 b1,1 b1
          mapper: [words, {use: command, run: tr b c}]                                                               | A 1,c1 1,c1 1
          inputs: [{mapper: [words, org.apache.hadoop.mapreduce.Mapper]}, {mapper: [{use: words, pattern: b}, org.apache.hadoop.mapreduce.Mapper]}] | A 1,b 1,b 1,b1 1,b1 1
          """)
  void aChainTakesPartsOfEveryKind(String keys, String lines) throws Exception {
    twins.pipeline(keys).run();
    assertThat(bench.output()).containsExactlyInAnyOrder(lines.replace(' ', '\t').split(","));
  }

  @Test
  void aLinksFailureFailsTheJobThoughTheLinkBeforeCatchesIt() {
    assertThatThrownBy(
            () -> twins.pipeline("mapper: [Own.Lenient, Own.Parses]").jar("Own.java").run())
        .hasMessageContaining("For input string: \"b1 A b1\"");
  }

  @Test
  void globsOfSideFilesMayOverlapAndBeAlike() throws Exception {
    bench.write("a/x.txt", "x\n");
    bench.write("b/y.txt", "y\n");
    var pipeline =
        twins.pipeline(
            "mapper: {use: command, run: cat x.txt y.txt -}\nfiles: [a/*.txt, b/*.txt, a/x.txt]");
    assertThat(pipeline.plan(Planner.Purpose.EXPLAIN).jobs()).hasSize(1);
    pipeline.run();
    assertThat(bench.output()).containsExactly("b1 A b1\t", "x\t", "y\t");

    bench.write("b/x.txt", "");
    assertThatThrownBy(pipeline.overwrite()::run)
        .hasMessageContaining("two side files are named 'x.txt'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Own.Aside", "Own.OldAside"})
  void namedOutputsNeedNoConfigureClass(String mapper) throws Exception {
    twins
        .pipeline(
            "mapper: "
                + mapper
                + "\nreducers: 0\nnamed-outputs: {plain: , sizes: {output-format: sequence-file, value: org.apache.hadoop.io.IntWritable}}")
        .jar("Own.java")
        .run();
    assertThat(bench.folder().resolve("out/plain-m-00000")).hasContent("b1 A b1\tb1 A b1");

    bench.write("read.yaml", "jobs: [{input-format: sequence-file}]");
    bench.pipeline("read.yaml").input("out/sizes-*").output("back").run();
    assertThat(bench.folder().resolve("back/part-r-00000")).hasContent("b1 A b1\t7");
  }

  @Test
  void aShortNameMeansTheClassOfTheApiBesideIt() throws Exception {
    twins
        .pipeline(
            "input-format: key-value\nmapper: org.apache.hadoop.mapred.lib.InverseMapper\noutput-format: text")
        .run();
    assertThat(bench.folder().resolve("out/part-00000")).hasContent("\tb1 A b1");
  }

  @Test
  void anOwnRunnerAndAnOldCommitterRun() throws Exception {
    twins
        .pipeline(
            "conf: {mapred.map.runner.class: Own$Runner, mapred.output.committer.class: Own$Committer}")
        .jar("Own.java")
        .run();
    assertThat(bench.output()).containsExactly("b1 A b1\t0");
    assertThat(bench.names("out")).contains("committed");
  }

  @Test
  void avroRecordsAreRefusedWithACureThatWorks() throws Exception {
    String spec =
        """
        jars: Own.java
        jobs:
          - {mapper: Own.ToAvro, configure: Own.ToAvro, reducers: 0, output-format: org.apache.avro.mapreduce.AvroKeyOutputFormat}
          - mapper: Own.FromAvro
        """;
    String cure = "input-format: org.apache.avro.mapreduce.AvroKeyInputFormat";
    assertThatThrownBy(bench.pipeline(bench.write("s.yaml", spec)).input("in")::run)
        .isInstanceOf(SpecException.class)
        .hasMessageStartingWith("s.yaml:4: ")
        .hasMessageEndingWith(cure);

    bench.pipeline(bench.write("s.yaml", spec + "    " + cure)).input("in").run();
    assertThat(bench.output()).containsExactly("b1 A b1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mapper: [words, words]                                              | mapper words takes (LongWritable, Text), but mapper words writes
          mapper: [words, org.apache.hadoop.mapred.lib.InverseMapper]         | runs a chain in one
          mapper: [fixtures.plain.Generic.Raw, org.apache.hadoop.mapreduce.Mapper] | name them beside its 'use'
          reducer: [words, words]                                             | can't be the reducer
          mapper: [select-rows, words]                                        | can't be in a chain
          named-outputs: [my-errors]                                          | letters and digits
          output-format: table~named-outputs: {e: {output-format: {use: table, format: jsonl}}} | one set of options
          named-outputs: {a: {output-format: {use: table, format: tsv}}, b: {output-format: table}} | one set of options
          input-format: sequence-fil                                          | did you mean 'sequence-file'
          files: '*.csv'                                                      | it matches no file
          files: '{Own.java,in}#x'                                            | can't share a name
          reducers: 2~partitioner: org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner | use 'partitioner: range'
          """)
  void aMistakeIsRefusedWithItsCure(String keys, String message) {
    assertThatThrownBy(() -> twins.pipeline(keys.replace('~', '\n')).run())
        .isInstanceOf(SpecException.class)
        .hasMessageContaining(message);
  }

  private static Configuration regex(String pattern) {
    Configuration conf = new Configuration(false);
    conf.set(RegexMapper.PATTERN, pattern);
    return conf;
  }
}
