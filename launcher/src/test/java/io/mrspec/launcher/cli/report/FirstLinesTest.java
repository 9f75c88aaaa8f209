package io.mrspec.launcher.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Workbench;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstLinesTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) {
    bench = new Workbench(folder.toPath());
  }

  @Test
  void readsAcrossFilesAndFoldersInOrder() throws IOException {
    bench.write("_rejected", "hidden\n");
    bench.write("part-r-00002", "c");
    bench.write("part-r-00001", "");
    bench.write("part-r-00000", "b\n");
    bench.write("named/part-r-00000", "a\n");
    assertThat(read().lines()).containsExactly("a", "b", "c");
    assertThat(read().remark()).isEqualTo("The whole result: 3 lines.");
  }

  @Test
  void saysWhenAnotherFileHasMore() throws IOException {
    bench.write("part-r-00000", "a\n".repeat(10));
    assertThat(read().remark()).startsWith("The whole result");
    bench.write("part-r-00001", "b\n");
    assertThat(read().lines()).hasSize(10).containsOnly("a");
    assertThat(read().remark()).isEqualTo("The start of the result.");
  }

  @Test
  void cutsALongLineBetweenCharacters() throws IOException {
    bench.write("part-r-00000", "a" + "😀".repeat(1_000_000) + "\nb\n");
    assertThat(read().lines()).containsExactly("a" + "😀".repeat(299) + "...");
  }

  @Test
  void decompresses() throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(bench.folder().resolve("part-r-00000.gz")))) {
      out.write("a\t1\n".getBytes(UTF_8));
    }
    assertThat(read().lines()).containsExactly("a\t1");
  }

  @Test
  void saysWhyThereIsNothingToShow() throws IOException {
    assertThat(read().remark()).contains("no files");
    bench.write("part-r-00002", "");
    assertThat(read().remark()).contains("empty");
    bench.write("part-r-00001.gz", "not compressed");
    assertThat(read().remark()).contains("could not be read");
    bench.write("part-r-00000", "SEQ\6\0\0");
    assertThat(read().remark()).contains("part-r-00000 is not text");
    assertThat(read().lines()).isEmpty();
  }

  private FirstLines read() throws IOException {
    Configuration conf = new Configuration();
    return FirstLines.of(
        FileSystem.getLocal(conf).getRaw(), new Path(bench.folder().toUri()), conf);
  }
}
