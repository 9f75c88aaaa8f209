package io.mrspec.launcher.run.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.job.QuickLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
  private Workbench bench;
  private Path out;

  @BeforeEach
  void open(@TempDir File folder) {
    bench = new Workbench(folder.toPath());
    out = new Path(new File(folder, "out").toURI());
  }

  @Test
  void refusesASecondRun() throws Exception {
    OutputFolder first =
        OutputFolder.claim(out, false, new ReadFiles(List.of(), quick()), Assertions::fail);
    try (first) {
      assertThatThrownBy(() -> publish("second"))
          .isInstanceOf(SpecException.class)
          .hasMessageContaining("another run");
    }
    assertThat(bench.names("")).isEmpty();
  }

  @Test
  void replacesOnlyAResultAndOnlyWhenAsked() throws Exception {
    Pipeline pipeline = bench.pipeline("word-count").input(bench.write("in.txt", "a"));
    bench.write("out/thesis.tex", "years of work");
    assertThatThrownBy(pipeline::run).hasMessageContaining("no job wrote it");
    bench.write("out/_SUCCESS", "");
    assertThatThrownBy(pipeline::run).hasMessageContaining("--overwrite");
    Files.delete(bench.folder().resolve("out/_SUCCESS"));
    assertThatThrownBy(pipeline.overwrite()::run).hasMessageContaining("no job wrote it");
    assertThat(bench.names("out")).containsExactly("thesis.tex");
  }

  @Test
  void neverReplacesAnInputHoweverItIsSpelt() throws Exception {
    publish("old");
    var folder = bench.folder();
    Files.createSymbolicLink(folder.resolve("alias"), folder.resolve("out"));
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("links")).resolve("part"),
        folder.resolve("out/part-00000"));
    Files.createSymbolicLink(
        folder.resolve("out/_outward"), folder.resolve(bench.write("in.txt", "a")));
    for (String input :
        List.of(
            "out",
            ".",
            "links/../out/part-00001",
            "ou?/p*",
            "alias",
            "links",
            "out/_outward",
            "file://" + folder + "/out")) {
      for (String output : List.of("out", "alias/")) {
        assertThatThrownBy(
                bench.pipeline("word-count").input(input).output(output).overwrite()::run,
                "%s into %s",
                input,
                output)
            .hasMessageContaining("which this run reads");
      }
    }
    assertThat(bench.output()).containsExactly("old", "old");
  }

  @Test
  void keepsTheFolderItselfAndPassesOnItsSetgidBit() throws Exception {
    var folder = Files.createDirectory(bench.folder().resolve("out"));
    Files.setAttribute(folder, "unix:mode", 02750);
    Object inode = Files.getAttribute(folder, "unix:ino");
    Pipeline pipeline = bench.pipeline("word-count").input(bench.write("in.txt", "a")).keep();

    pipeline.run();
    pipeline.overwrite().run();

    assertThat(Files.getAttribute(folder, "unix:ino")).isEqualTo(inode);
    assertThat(mode("out")).isEqualTo(02750);
    assertThat(mode("out/_jobs/count") & 02000).isEqualTo(inheritedSetgid());
  }

  @Test
  void modesAreTheSystemsUnlessHadoopIsGivenAUmask() throws Exception {
    Pipeline pipeline = bench.pipeline("word-count").input(bench.write("usual/in.txt", "a"));
    pipeline.run();
    assertThat(mode("out")).isEqualTo(mode("usual"));
    assertThat(mode("out/part-r-00000")).isEqualTo(mode("usual/in.txt"));

    pipeline.output("shared").set("fs.permissions.umask-mode", "007").run();
    assertThat(List.of(mode("shared"), mode("shared/part-r-00000"))).containsExactly(0770, 0660);
  }

  @Test
  void replacesAReadOnlyResultAndLeavesTheFolderReadOnly() throws Exception {
    Pipeline pipeline = bench.pipeline("word-count").input(bench.write("in.txt", "old")).keep();
    pipeline.run();
    for (String folder : List.of("out/_jobs/count", "out/_jobs", "out")) {
      Files.setAttribute(bench.folder().resolve(folder), "unix:mode", 0555);
    }
    bench.write("in.txt", "new");

    pipeline.overwrite().run();

    assertThat(bench.output()).containsExactly("new\t1");
    assertThat(mode("out")).isEqualTo(0555);
    assertThat(bench.names("")).containsExactly("in.txt", "out");
    assertThat(bench.names("out")).doesNotContain(Exchange.HIDDEN);
  }

  @Test
  void aFailedRunLeavesTheFoldersTime() throws Exception {
    publish("old");
    var folder = bench.folder().resolve("out");
    Files.setLastModifiedTime(folder, FileTime.fromMillis(1_000_000));
    Pipeline pipeline = bench.pipeline("word-count").input(bench.write("in.txt", new byte[] {-1}));

    assertThatThrownBy(pipeline.overwrite()::run).hasMessageContaining("UTF-8");

    assertThat(Files.getLastModifiedTime(folder).toMillis()).isEqualTo(1_000_000);
  }

  @Test
  void putsBackAResultThatADeadRunHadSetAsideThoughTheFolderWasMadeAgain() throws Exception {
    publish("old");
    var hidden = Files.createDirectory(bench.folder().resolve(".out.mrspec"));
    Files.move(bench.folder().resolve("out"), hidden.resolve("old"));
    Files.createDirectory(bench.folder().resolve("out"));

    assertThatThrownBy(bench.pipeline("word-count").input(bench.write("in.txt", "a"))::run)
        .hasMessageContaining("holds a result already");

    assertThat(bench.output()).containsExactly("old", "old");
  }

  private int mode(String name) throws IOException {
    return (int) Files.getAttribute(bench.folder().resolve(name), "unix:mode") & 07777;
  }

  /** Linux gives a new folder the bit, and BSD does not. */
  private int inheritedSetgid() throws IOException {
    Files.createDirectory(bench.folder().resolve("out/probe"));
    return mode("out/probe") & 02000;
  }

  private Configuration quick() {
    Configuration conf = new Configuration();
    QuickLocalFileSystem.install(conf, bench.folder().toFile());
    return conf;
  }

  private void publish(String text) throws IOException, InterruptedException {
    try (OutputFolder output =
        OutputFolder.claim(out, true, new ReadFiles(List.of(), quick()), Assertions::fail)) {
      Path result = new Path(output.temporary(), "result");
      for (String name : List.of("part-00000", "part-00001", OutputFolder.SUCCESS)) {
        bench.write(result.toUri().getPath() + "/" + name, text + "\n");
      }
      output.publish(result);
    }
  }
}
