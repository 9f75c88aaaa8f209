package io.mrspec.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SurveyTest {
  @TempDir Path folder;

  @Test
  void givesFilesTheValuesOfTheirFolders() throws Exception {
    Input input =
        new Input(folder)
            .file("day=2026-01-31/n=5/city=New%20York+/a.csv", "k,day\na,x\nb,x\n")
            .file("day=2026-02-01/n=NULL/city=007/x=1.csv", "k,day\nc,x\n")
            .file("day=2026-02-02/other/a.jsonl", "{\"k\":\"d\"}\n");
    assertThat(input.columns()).isEqualTo("k (text), day (date), n (number), city (text)");
    assertThat(input.rows())
        .containsExactly(
            "a|2026-01-31|5|New York+",
            "b|2026-01-31|5|New York+",
            "c|2026-02-01|∅|007",
            "d|2026-02-02|∅|∅");
    assertThat(input.with("types", "n: text").columns()).contains("n (text)");
    assertThatThrownBy(() -> input.with("types", "city: number").folders())
        .hasMessageContaining("in a folder's name, city 'New York+' is not a number");
  }

  @Test
  void refusesAFileWhoseOwnColumnAFolderWouldHide() throws Exception {
    Input input = new Input(folder).file("d=1/a.csv", "k,d\na,1\n").file("b.csv", "k,d\nb,2\n");
    assertThatThrownBy(input::survey).hasMessageContaining("b.csv lies in no such folder");
  }

  @Test
  void takesAFolderAboveTheInputOnlyIfTheJobNamesItAndNoFileDoes() throws Exception {
    Path above = Files.createDirectories(folder.resolve("k=1/year=2026"));
    Input input = new Input(above).file("a.csv", "k,v\na,1\n");
    assertThat(input.rows()).containsExactly("a|1");
    assertThat(input.rows("k", "year")).containsExactly("a|2026");
  }

  @Test
  void opensNoSkippedFileUnlessAllAreSkipped() throws Exception {
    Input input =
        new Input(folder)
            .file("d=1/a.csv", "k,v\na,1\n")
            .file("d=2/a.csv", new byte[] {'k', -1, '\n'});
    Folders folders = input.folders();
    Batch batch = new Batch(folders.columns(), 1);
    batch.clear(1);
    folders.fill(input.files().get(1).getPath(), batch, 0);
    assertThat(new Row(batch).whole(folders.columns().get(0))).isEqualTo(2);
    for (int kept : new int[] {0, 1}) {
      Survey survey =
          Survey.of(
              folders, input.files().subList(0, kept), input.options(), input.conf, word -> false);
      assertThat(survey.columns()).hasToString("[k (text), v (number), d (number)]");
    }
  }

  @Test
  void readsPackedFilesOfEachFormatAsOneInput() throws Exception {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("a.csv"));
      out.write("k,v\nc,3\n".getBytes(UTF_8));
      out.putNextEntry(new ZipEntry("b.json"));
      out.write("[{\"k\":\"d\",\"v\":4}]".getBytes(UTF_8));
    }
    Input input =
        new Input(folder)
            .file("a.csv.gz", gzip("k,v\na,1\n"))
            .file("b.JSONL.gz", gzip("{\"v\":2,\"k\":\"b\"}"))
            .file("c.zip", zip.toByteArray());
    assertThat(input.rows()).containsExactly("a|1", "b|2", "c|3", "d|4");
  }

  @Test
  void namesJacksonOnlyForAnInputWithJson() throws Exception {
    Input input = new Input(folder).file("a.csv", "k\na\n");
    assertThat(
            Survey.of(input.folders(), input.files(), input.options(), input.conf, word -> false)
                .libraries())
        .isEmpty();
    input.file("b.json", "{\"k\":\"b\"}");
    assertThat(
            Survey.of(input.folders(), input.files(), input.options(), input.conf, word -> false)
                .libraries())
        .extracting(Class::getSimpleName)
        .containsExactly("JsonFactory");
  }

  @Test
  void refusesUnderAStarAColumnThatOnlyAnUnsampledFileHas() throws Exception {
    Input input = new Input(folder);
    for (int index = 100; index < 300; index++) {
      input.file(
          index + ".csv",
          (index == 101 ? "k,x\n" : "k\n") + (index == 101 ? "a,b\n" : "a\n".repeat(10)));
    }
    assertThat(input.rows("k")).hasSize(1991);
    assertThatThrownBy(input::rows).hasMessageContainingAll("101.csv:1", "'x'", "types=");
  }

  @Test
  void isCarriedAsTextThatHadoopLeavesAlone() throws Exception {
    Input input = new Input(folder).file("a.csv", "\"${a,b}\"\n${x}\n-\n").with("missing", "${x}");
    assertThat(input.survey().encode()).doesNotContain("$");
    assertThat(input.rows("${a,b}")).containsExactly("∅", "-");
  }

  @Test
  void readsAPluginsOwnColumnsWithNoSurvey() throws Exception {
    Input input =
        new Input(folder)
            .file("d=7/a.csv", "Title\nV;x;K\n007;y;a\nTBD;y;b\n")
            .file("b.jsonl", "{\"k\":\"c\",\"v\":2,\"d\":8}\n");
    RowReader reader = AnyFormat.of(Column.text("k"), Column.number("v"), Column.number("d"));
    assertThat(input.read(reader)).containsExactly("c|2|8", "a|7|7");
    assertThat(input.rejected).hasSize(1);

    List<String> rows = new ArrayList<>();
    Survey.readAll(
        reader,
        input.files().stream().map(file -> file.getPath()).toList(),
        input.conf,
        Input.sinkInto(rows, reader.columns()));
    assertThat(rows).containsExactly("c|2|8", "a|7|7");
  }

  @ParameterizedTest
  @CsvSource({"a.csv.bz2, 0", "a.csv.bz2, 25", "a.jsonl.bz2, 1", "a.jsonl.bz2, 25"})
  void skipsOnlyTheFirstLinesOfABzip2FileThatIsSplit(String name, int skip) throws Exception {
    boolean isJson = name.contains("json");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    List<String> rows = new ArrayList<>();
    for (int line = 0; line < 60; ) {
      try (var stream = new BZip2CompressorOutputStream(packed, 1)) {
        for (int last = line + 10; line < last; line++) {
          String record = (isJson ? "{\"k\":\"k%d\",\"n\":1}\n" : "k%d,1\n").formatted(line);
          boolean isHeader = line == skip && !isJson;
          stream.write((isHeader ? "k,n\n" : record).getBytes(UTF_8));
          if (line >= skip && !isHeader) {
            rows.add("k" + line + "|1");
          }
        }
      }
    }
    Input input = new Input(folder).file(name, packed.toByteArray()).with("skip", "" + skip);
    input.splitBytes = 100;

    assertThat(input.rows("k", "n")).isEqualTo(rows);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return packed.toByteArray();
  }
}
