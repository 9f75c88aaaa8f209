package io.mrspec.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.JobResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code --overwrite} replaces, and what it refuses to. */
class OverwriteTest {
  private Workbench bench;

  /** Writes each line to a file of that name, and nothing to the job's own output. */
  public static final class Scatters extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      MultipleOutputs<Text, NullWritable> outputs = new MultipleOutputs<>(context);
      outputs.write(line, NullWritable.get(), line.toString());
      outputs.close();
    }
  }

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  @Test
  void aResultListsItsFiles() throws Exception {
    words("a").keep().run();
    assertThat(
            new ObjectMapper()
                .readTree(bench.folder().resolve("out/_run.json").toFile())
                .get("files"))
        .extracting(JsonNode::asText)
        .contains(
            "_SUCCESS", "_jobs/count/part-r-00000", "_report.html", "_run.json", "part-r-00000");
  }

  @Test
  void refusesAnyFileThatIsNotListed() throws Exception {
    words("old").keep().run();
    for (String name : List.of("notes.txt", ".env", "part-r-00001", "_jobs/count/mine", "a:b/c")) {
      bench.write("out/" + name, "mine");
      assertThatThrownBy(words("new")::run)
          .isInstanceOf(SpecException.class)
          .hasMessageContaining("(" + name + ")");
      Files.delete(bench.folder().resolve("out").resolve(name));
    }
    assertThat(bench.output()).containsExactly("old\t1");
  }

  @Test
  void withNoListReplacesHadoopsNamesAndOursAndLeavesThePlacesOwn() throws Exception {
    bench.write("out/_run.json", "{\"version\": 1, \"jobs\": [{\"files\": [\"x\"]}]}");
    for (String name :
        List.of(
            "_SUCCESS",
            "._SUCCESS.crc",
            "_report.html",
            "_rejected",
            "part-00000",
            "part-r-00001.gz",
            ".part-r-00001.gz.crc",
            "errors-m-00002",
            "part-r-00003/index",
            "totals/_SUCCESS",
            "_jobs/count/part-m-00000.snappy.parquet",
            "lost+found/#12")) {
      bench.write("out/" + name, "old");
    }

    words("new").run();

    assertThat(bench.names("out"))
        .containsExactly("_SUCCESS", "_report.html", "_run.json", "lost+found", "part-r-00000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"part-r-00000.bak", "invoice-00001", "sub/notes", "sub/_run.json", "_todo"})
  void withNoListRefusesOtherNames(String name) throws Exception {
    bench.write("out/_SUCCESS", "");
    bench.write("out/" + name, "mine");
    assertThatThrownBy(words("new")::run).hasMessageContaining("(" + name + ")");
  }

  @Test
  void aRefusedResultIsKeptUntilARunSucceeds() throws Exception {
    words("old").run();
    RunListener meddler =
        new RunListener() {
          @Override
          public void finished(JobResult job) {
            try {
              bench.write("out/notes.txt", "mine");
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    Path kept = bench.folder().toRealPath().resolve(".out.mrspec/unpublished-1");

    assertThatThrownBy(words("new").listener(meddler)::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("notes.txt", kept.toString());
    Files.delete(bench.folder().resolve("out/notes.txt"));
    assertThatThrownBy(words("").input(kept.toString())::run)
        .hasMessageContaining("this run reads");
    assertThatThrownBy(words("")::run).hasMessageContaining("unpublished-2");

    assertThat(bench.output()).containsExactly("old\t1");
    assertThat(kept.resolve("part-r-00000")).hasContent("new\t1");
    words("newer").run();
    assertThat(bench.names("")).containsExactly("in.txt", "out");
  }

  @Test
  void noRecordsReplaceAResultOnlyWhenAllowed() throws Exception {
    words("old").run();
    assertThatThrownBy(words("")::run).hasMessageContainingAll("the input has no", "--allow-empty");
    assertThatThrownBy(words(" \n").set("mapreduce.output.fileoutputformat.compress", "true")::run)
        .hasMessageContainingAll("the new result has no", "--allow-empty");
    assertThat(bench.output()).containsExactly("old\t1");

    words("").allowEmpty().run();
    assertThat(bench.output()).isEmpty();
    assertThat(words("").run().job("count").recordsOut()).isZero();
  }

  @Test
  void recordsInNamedOutputsAreRecords() throws Exception {
    words("old").run();
    String spec = "jobs: [{mapper: '%s', reducers: 0}]".formatted(Scatters.class.getName());

    bench
        .pipeline(bench.write("spec.yaml", spec))
        .input(bench.write("in.txt", "new"))
        .overwrite()
        .run();

    assertThat(bench.folder().resolve("out/new-m-00000")).hasContent("new");
  }

  @Test
  void anInputFolderWithNoFileIsAnError() throws Exception {
    bench.write("late/_SUCCESS", "");
    Files.createDirectory(bench.folder().resolve("late/monday"));
    for (String input : List.of("late", "late/mon*")) {
      assertThatThrownBy(words("a").input(input)::run)
          .isInstanceOf(SpecException.class)
          .hasMessageContainingAll(input, "no file");
    }
  }

  private Pipeline words(String text) throws IOException {
    return bench.pipeline("word-count").input(bench.write("in.txt", text)).overwrite();
  }
}
