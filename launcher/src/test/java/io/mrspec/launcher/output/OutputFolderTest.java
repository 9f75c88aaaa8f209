package io.mrspec.launcher.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.engine.QuickLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
  private Workbench bench;
  private Path out;

  /**
   * A local file system that fails each change from the n-th on, as if the process had died, or
   * just the n-th.
   */
  public static final class Failing extends LocalFileSystem {
    private static final AtomicInteger changesLeft = new AtomicInteger();
    private static final AtomicBoolean staysDown = new AtomicBoolean();

    public Failing() {
      super(new RawLocalFileSystem());
    }

    private static void change() throws IOException {
      int left = changesLeft.getAndDecrement();
      if (left == 0 || (left < 0 && staysDown.get())) {
        throw new IOException("the disk is gone");
      }
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      change();
      return fs.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      // Half of a folder goes before the fault.
      fs.delete(new Path(path, "part-0"), false);
      change();
      return fs.delete(path, recursive);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      change();
    }
  }

  @BeforeEach
  void open(@TempDir File folder) {
    bench = new Workbench(folder.toPath());
    out = new Path(new File(folder, "out").toURI());
  }

  @Test
  void aFaultAtAnyStepOfASwapLeavesOneWholeResult() throws Exception {
    Configuration failing = quick();
    failing.setClass("fs.file.impl", Failing.class, FileSystem.class);
    Set<String> outcomes = new HashSet<>();
    for (int step = 0; step < 20; step++) {
      Failing.staysDown.set(step % 2 == 0);
      publish("old", quick());
      Failing.changesLeft.set(step / 2);
      try {
        publish("new", failing);
        assertThat(bench.output()).containsExactly("new", "new");
      } catch (IOException | SpecException e) {
        assertThat(e).hasMessageContaining("the disk is gone");
      }
      OutputFolder.claim(out, quick(), true, List.of()).close();
      assertThat(bench.output()).isIn(List.of("old", "old"), List.of("new", "new"));
      assertThat(bench.names("")).containsExactly("out");
      outcomes.add(bench.output().get(0));
    }
    assertThat(outcomes).containsExactlyInAnyOrder("old", "new");
  }

  @Test
  void refusesASecondRun() throws Exception {
    OutputFolder first = OutputFolder.claim(out, quick(), false, List.of());
    try (first) {
      assertThatThrownBy(() -> publish("second", quick()))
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
    publish("old", quick());
    var folder = bench.folder();
    Files.createSymbolicLink(folder.resolve("alias"), folder.resolve("out"));
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("links")).resolve("part"),
        folder.resolve("out/part-0"));
    Files.createSymbolicLink(
        folder.resolve("out/_outward"), folder.resolve(bench.write("in.txt", "a")));
    for (String input :
        List.of(
            "out",
            ".",
            "links/../out/part-1",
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
  void keepsAPrivateFolderPrivate() throws Exception {
    var ownerOnly = java.nio.file.attribute.PosixFilePermissions.fromString("rwx------");
    Files.setPosixFilePermissions(Files.createDirectory(bench.folder().resolve("out")), ownerOnly);
    publish("new", quick());
    assertThat(Files.getPosixFilePermissions(bench.folder().resolve("out"))).isEqualTo(ownerOnly);
  }

  private Configuration quick() {
    Configuration conf = new Configuration();
    QuickLocalFileSystem.install(conf, bench.folder().toFile());
    return conf;
  }

  private void publish(String text, Configuration conf) throws IOException, InterruptedException {
    try (OutputFolder output = OutputFolder.claim(out, conf, true, List.of())) {
      Path result = new Path(output.temporary(), "result");
      for (String name : List.of("part-0", "part-1", OutputFolder.SUCCESS)) {
        bench.write(result.toUri().getPath() + "/" + name, text + "\n");
      }
      output.publish(result);
    }
  }
}
