package io.mrspec.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.cli.report.Summary;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that are published as one file. */
final class OneFileTest {
  private static final String TABLE = "k,v\na,1\nb,2\n";

  @TempDir Path folder;
  private Workbench bench;

  @BeforeEach
  void writeInput() throws IOException {
    bench = new Workbench(folder);
    bench.write("in.csv", TABLE);
  }

  @Test
  void rowsOfManyTasksComeBackFromEveryFormat() throws Exception {
    String table =
        IntStream.range(1, 600)
            .mapToObj(
                row ->
                    "%03d,%d%s,2026-01-31,\" a,\"\"%d\"\n"
                        .formatted(row, row, row > 500 ? ".5" : "", row))
            .collect(Collectors.joining("", "zip,n,day,note\n", "\"\",,,\n"));
    String input = bench.write("in.csv", table);
    for (String name : new String[] {"a.parquet", "b.jsonl", "c.tsv.zst", "d.csv.gz", "e.csv"}) {
      RunResult run = select(input, name).set(FileInputFormat.SPLIT_MAXSIZE, "2500").run();
      assertThat(run.jobs().get(0).counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(600);
      input = name;
    }

    assertThat(folder.resolve("e.csv")).hasContent(table);
    assertThat(bench.names(".")).hasSize(6);

    // As pandas names a file whose pages have gzip.
    Files.move(folder.resolve("a.parquet"), folder.resolve("a.parquet.gzip"));
    select("a.parquet.gzip", "f.csv").run();
    assertThat(folder.resolve("f.csv")).hasContent(table);
  }

  @Test
  void aParquetFileMayLackAColumnThatTypesNames() throws Exception {
    select("in.csv", "days/1.parquet").param("columns", "k").run();
    select("in.csv", "days/2.parquet").run();

    assertThatThrownBy(select("days", "out.csv")::run)
        .hasMessageContainingAll("1.parquet", "types");
    select("days", "out.csv").param("types", "v: number").param("missing", "b").run();
    assertThat(folder.resolve("out.csv")).hasContent("k,v\na,\n\"\",\na,1\n,2");
  }

  @Test
  void onlyOverwriteReplacesAFileAndNeverAnInput() throws Exception {
    Path old = folder.resolve(bench.write("private/old.csv", "mine\n"));
    Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("r--r-----"));
    Files.createSymbolicLink(folder.resolve("out.csv"), old);
    bench.write("folder.csv/mine", "");

    assertRefused(select("in.csv", "out.csv"), "--overwrite");
    assertRefused(select("in.csv", "./in.csv").overwrite(), "which this run reads");
    assertRefused(select("out.csv", "private/old.csv").overwrite(), "which this run reads");
    assertRefused(select("in.csv", "folder.csv").overwrite(), "no plain file");
    assertRefused(select("in.csv", "new.csv").keep(), "--keep");
    assertThat(old).hasContent("mine\n");
    select("in.csv", "out.csv").overwrite().run();

    assertThat(old).hasContent(TABLE);
    assertThat(Files.getPosixFilePermissions(old))
        .isEqualTo(PosixFilePermissions.fromString("r--r-----"));
    assertThat(folder.resolve("out.csv")).isSymbolicLink();
    assertThat(bench.names("private")).containsExactly("old.csv");
    assertThat(bench.names(".")).containsExactly("folder.csv", "in.csv", "out.csv", "private");
  }

  @Test
  void badRecordsLieBesideTheResultUntilItIsReplaced() throws Exception {
    Pipeline dirty =
        select(bench.write("dirty.csv", TABLE + "c,3,4\n=A(1),5\n"), "out.csv").maxBadRecords(1);
    bench.write("out.csv.rejected", "mine");
    assertRefused(dirty, "out.csv.rejected exists");

    StringWriter summary = new StringWriter();
    Summary.print(dirty.overwrite().run(), new PrintWriter(summary));

    assertThat(summary.toString())
        .contains("1 bad record set aside in out.csv.rejected", "1 formula");
    assertThat(folder.resolve("out.csv.rejected"))
        .content()
        .contains("c,3,4")
        .doesNotContain("mine");
    assertRefused(
        select("out.csv.rejected", "out.csv").param("header", "a,b,c,d").overwrite(),
        "which this run reads");
    select("in.csv", "out.csv").overwrite().run();
    assertThat(bench.names(".")).containsExactly("dirty.csv", "in.csv", "out.csv");
  }

  @Test
  void aResultThatIsRefusedAtTheEndIsKept() throws Exception {
    Pipeline overtaken = select("in.csv", "out.csv").listener(whenAJobEnds("out.csv", "mine\n"));
    assertThatThrownBy(overtaken::run).hasMessageContainingAll("exists already", "unpublished-1");
    Pipeline empty = select("in.csv", "out.csv").param("where", "v > 9").overwrite();
    assertThatThrownBy(empty::run).hasMessageContainingAll("--allow-empty", "unpublished-2");

    assertThat(folder.resolve("out.csv")).hasContent("mine\n");
    assertThat(folder.resolve(".out.csv.mrspec/unpublished-1/out.csv")).hasContent(TABLE);
    empty.allowEmpty().run();
    assertThat(folder.resolve("out.csv")).hasContent("k,v\n");
    assertThat(bench.names(".")).containsExactly("in.csv", "out.csv");
  }

  @Test
  void resumeReusesTheJobsBeforeTheOneThatFailed() throws Exception {
    String spec =
        """
        params: {factor: {default: 1}}
        jobs:
          - {name: sums, use: aggregate, with: {by: k, values: sum(v) as v}}
          - {name: scaled, use: select, with: {columns: "k, v * ${params.factor} as v"}}
        """;
    Pipeline pipeline =
        bench.pipeline(bench.write("spec.yaml", spec)).input("in.csv").output("out.csv").noCheck();
    assertThatThrownBy(pipeline.param("factor", "9".repeat(38))::run)
        .hasMessageContaining("--resume");
    assertThat(folder.resolve("out.csv")).doesNotExist();

    assertThat(pipeline.param("factor", "1").resume().run().jobs())
        .extracting(JobResult::reused)
        .containsExactly(true, false);
    assertThat(folder.resolve("out.csv")).hasContent(TABLE);
  }

  @Test
  void aByteOrderMarkStartsTheFileOnlyIfAskedFor() throws Exception {
    select("in.csv", "a.csv").param("bom", "true").set(FileInputFormat.SPLIT_MAXSIZE, "4").run();
    select("a.csv", "b.csv").run();

    assertThat(Files.readString(folder.resolve("a.csv"))).isEqualTo("\uFEFF" + TABLE);
    assertThat(Files.readString(folder.resolve("b.csv"))).isEqualTo(TABLE);
  }

  @Test
  void theNameIsAFolderWithASlashOrIfTheResultIsNoRows() throws Exception {
    select("in.csv", "rows.csv/").param("format", "tsv").run();
    bench.pipeline("word-count").input("in.csv").output("words.csv").run();

    assertThat(folder.resolve("rows.csv/part-m-00000.tsv")).hasContent(TABLE.replace(',', '\t'));
    assertThat(bench.names("words.csv")).contains("_SUCCESS", "part-r-00000");
  }

  private Pipeline select(String input, String output) {
    return bench.pipeline("select").input(input).output(output);
  }

  private RunListener whenAJobEnds(String name, String text) {
    return new RunListener() {
      @Override
      public void finished(JobResult job) {
        try {
          bench.write(name, text);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  private static void assertRefused(Pipeline pipeline, String why) {
    assertThatThrownBy(pipeline::run).isInstanceOf(SpecException.class).hasMessageContaining(why);
  }
}
