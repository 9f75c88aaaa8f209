package io.mrspec.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.cli.watch.Watch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class PipesTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final List<String> rejected = new ArrayList<>();
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  @Test
  void printsTheResultAloneAndTheBadRecordsApart() throws Exception {
    run(
        bench
            .pipeline("temperature-sum")
            .maxBadRecords(1)
            .set("mapreduce.output.fileoutputformat.compress", "true"),
        "1 5\n1 warm\n2 3\n".getBytes(UTF_8));

    assertThat(printed.toString(UTF_8)).isEqualTo("01\t5\n02\t3\n");
    assertThat(rejected).singleElement().asString().startsWith("stdin\t2\t").endsWith("\t1 warm");
    assertThat(bench.names("")).isEmpty();
  }

  @Test
  void knowsPackedJsonByItsStartAndPrintsOneHeader() throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write("{\"k\": \"b\"}\n{\"k\": \"a\"}\n".getBytes(UTF_8));
    }

    run(
        bench.pipeline("sort").param("order", "k").set("mapreduce.job.reduces", "3"),
        packed.toByteArray());

    assertThat(printed.toString(UTF_8)).isEqualTo("k\na\nb\n");
  }

  @Test
  void severalJobsReadOneNamedPipe() throws Exception {
    Process writer =
        new ProcessBuilder("sh", "-c", "mkfifo pipe && echo && echo a b >pipe")
            .directory(bench.folder().toFile())
            .start();
    assertThat(writer.getInputStream().read()).isEqualTo('\n');
    bench.write(
        "s.yaml",
        "jobs: [{mapper: words, input: pipe}, {inputs: [{from: job1}, {input: ./pipe, mapper: words}, {from: input, mapper: words}], reducer: sum}]");

    run(bench.pipeline("s.yaml"), "a".getBytes(UTF_8));

    assertThat(printed.toString(UTF_8)).isEqualTo("a\t3\nb\t2\n");
  }

  @Test
  void twoPipesOfOneNameEachHaveTheirBadRecords() throws Exception {
    String script =
        "mkdir a b && mkfifo a/in b/in && echo && for f in a b; do printf '1 5\\n1 warm\\n' >$f/in & done; wait";
    Process writer =
        new ProcessBuilder("sh", "-c", script).directory(bench.folder().toFile()).start();
    assertThat(writer.getInputStream().read()).isEqualTo('\n');
    bench.write(
        "s.yaml",
        "jobs: [{inputs: [{input: a/in, mapper: temperatures}, {input: b/in, mapper: temperatures}, {from: input, mapper: temperatures}], reducer: readings-sum}]");

    run(bench.pipeline("s.yaml").maxBadRecords(2), "1 5\n".getBytes(UTF_8));

    assertThat(printed.toString(UTF_8)).isEqualTo("01\t15\n");
    assertThat(rejected).hasSize(2).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{publish: a}, {from: input, publish: b}]",
        "[{output-format: sequence-file}]",
        "[{named-outputs: [odd]}]"
      })
  void refusesAResultThatIsNoOneStream(String jobs) throws IOException {
    Pipeline pipeline = bench.pipeline(bench.write("s.yaml", "jobs: " + jobs));

    assertThatThrownBy(() -> run(pipeline, new byte[0]))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("name a folder with -o");
  }

  private void run(Pipeline pipeline, byte[] input) throws InterruptedException {
    pipeline
        .input("-")
        .output("-")
        .under(new Watch())
        .run(new Pipes(new ByteArrayInputStream(input), printed, rejected::add));
  }
}
