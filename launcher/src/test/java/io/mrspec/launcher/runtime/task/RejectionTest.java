package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RejectionTest {
  private static final String SOURCE =
      """
      import io.mrspec.core.row.BadRowException;
      import java.io.IOException;
      import org.apache.hadoop.io.*;
      import org.apache.hadoop.mapred.*;
      public class Picky {
        static Text checked(Text line) {
          if (line.toString().endsWith("77")) throw new BadRowException("unlucky");
          return line;
        }
        public static class Plain extends org.apache.hadoop.mapreduce.Mapper<Object, Text, Text, NullWritable> {
          protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(checked(line), NullWritable.get());
          }
        }
        public static class OwnLoop extends Plain {
          public void run(Context context) throws IOException, InterruptedException {
            while (context.nextKeyValue()) {
              try {
                map(null, context.getCurrentValue(), context);
              } catch (BadRowException e) {
                e.rejectIn(context);
              }
            }
          }
        }
        public static class Old extends MapReduceBase implements Mapper<Object, Text, Text, NullWritable> {
          public void map(Object offset, Text line, OutputCollector<Text, NullWritable> out, Reporter reporter) throws IOException {
            out.collect(checked(line), NullWritable.get());
          }
        }
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "Picky.Plain,",
    "Picky.Plain,text",
    "Picky.OwnLoop,",
    "Picky.Old,",
    "Picky.Old,text",
    "'[org.apache.hadoop.mapreduce.Mapper, Picky.Plain]',"
  })
  void aPlainMappersRejectionIsABadRecordWithItsFileAndLine(
      String mapper, String format, @TempDir File folder) throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    bench.write(
        "in.txt",
        IntStream.rangeClosed(1, 300).mapToObj(n -> n + "\n").collect(Collectors.joining()));
    bench.write("Picky.java", SOURCE);
    bench.write(
        "s.yaml",
        "{jars: Picky.java, jobs: [{mapper: %s, input-format: %s }]}"
            .formatted(mapper, Objects.toString(format, "")));
    Pipeline pipeline =
        bench
            .pipeline("s.yaml")
            .input("in.txt")
            .set("mapreduce.input.fileinputformat.split.maxsize", "400")
            .set("mapreduce.job.maps", "3");

    assertThatThrownBy(pipeline::run).hasMessageFindingMatch("in.txt:([12]?77): unlucky\\s+\\1");
    bench.write("late.txt", "1\n".repeat(500) + "77\n");
    assertThatThrownBy(
            bench
                    .pipeline("s.yaml")
                    .input("late.txt")
                    .set("mapreduce.input.fileinputformat.split.maxsize", "400")
                ::run)
        .hasMessageContaining("late.txt:501: unlucky");
    pipeline.maxBadRecords(3).run();

    assertThat(bench.output()).hasSize(297);
    List<String> rejected = new ArrayList<>();
    try (var files = Files.walk(folder.toPath().resolve("out/_rejected"))) {
      for (var file :
          files
              .filter(each -> Files.isRegularFile(each) && !each.toString().endsWith(".crc"))
              .toList()) {
        rejected.addAll(Files.readAllLines(file));
      }
    }
    assertThat(rejected)
        .containsExactlyInAnyOrder(
            "in.txt\t77\tunlucky\t77", "in.txt\t177\tunlucky\t177", "in.txt\t277\tunlucky\t277");
  }
}
