package io.mrspec.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaSourcesTest {
  private static final String TAG =
      """
      import org.apache.hadoop.io.*;
      public class Tag extends org.apache.hadoop.mapreduce.Mapper<Object, Text, Text, Text> {
        protected void map(Object offset, Text line, Context context)
            throws java.io.IOException, InterruptedException {
          context.write(new Text(Words.TAG), line);
        }
      }
      """;
  private static final String WORDS = "class Words { static final String TAG = \"é\"; }";

  private final String usualCache = System.getProperty(ClassCache.FOLDER, "");
  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    bench.write("in.txt", "a\n");
    System.setProperty(ClassCache.FOLDER, new File(folder, ".cache").getPath());
  }

  @AfterEach
  void close() {
    System.setProperty(ClassCache.FOLDER, usualCache);
  }

  @Test
  void aSpecNamesItsSourcesAndEachVersionIsCompiledOnce() throws Exception {
    bench.write("job/Tag.java", "\uFEFF" + TAG.replace("\n", "\r\n"));
    bench.write("job/lib/deep/Words.java", WORDS);
    bench.write("job/inner.yaml", "{jars: [Tag.java, lib/], jobs: [{mapper: Tag}]}");
    Pipeline pipeline =
        bench
            .pipeline(bench.write("s.yaml", "jobs: [{use: job/inner.yaml}]"))
            .input("in.txt")
            .overwrite();

    pipeline.run();
    assertThat(bench.output()).containsExactly("é\ta");
    File compiled = new File(pipeline.plan(Planner.Purpose.RUN).classPath().get(0), "Tag.class");
    assertThat(compiled.setLastModified(5000)).isTrue();
    pipeline.plan(Planner.Purpose.RUN);
    assertThat(compiled.lastModified()).isEqualTo(5000);

    bench.write("job/lib/deep/Words.java", WORDS.replace("é", "new"));
    pipeline.run();
    assertThat(bench.output()).containsExactly("new\ta");
    assertThat(bench.names(".cache")).hasSize(2);
  }

  @Test
  void anErrorIsShownAsTheCompilerShowsIt() throws IOException {
    bench.write("src/Bad.java", "class Bad {\n  int x = ;\n}\n");
    assertThatThrownBy(() -> code("src"))
        .isInstanceOf(SpecException.class)
        .hasMessageStartingWith("src/Bad.java:2: error: illegal start of expression\n  int x = ;");
    assertThat(bench.names(".cache")).isEmpty();

    bench.write("Old.java", new byte[] {'/', '/', (byte) 0xE9});
    assertThatThrownBy(() -> code("Old.java")).hasMessageContaining("Old.java is not valid UTF-8");
  }

  @Test
  void inAFolderThatTheUserBuildsOnlyNewerSourcesAreCompiled() throws IOException {
    File source = bench.folder().resolve(bench.write("built/Words.java", WORDS)).toFile();
    File draft = bench.folder().resolve(bench.write("built/Draft.java", "no Java")).toFile();
    File old = bench.folder().resolve(bench.write("built/Words.class", "")).toFile();
    assertThat(
            source.setLastModified(1000)
                && draft.setLastModified(1000)
                && old.setLastModified(2000))
        .isTrue();
    assertThat(code("built").compiled()).isEmpty();

    assertThat(source.setLastModified(3000)).isTrue();
    assertThat(code("built").classPath().get(0).list()).containsExactly("Words.class");
  }

  @Test
  void onlyAClassThatWouldBeLoadedForASourceCountsAsItsBuild() throws IOException {
    String text = "/* package other; */ // Ours.\npackage my.shop;\n" + WORDS;
    File source = bench.folder().resolve(bench.write("p/src/Words.java", text)).toFile();
    assertThat(source.setLastModified(1000)).isTrue();
    bench.write("p/target/my/shop/Words.class", "");
    writeJar("p/library.jar", "other/Words.class");
    assertThat(new File(code("p").compiled().orElseThrow(), "my/shop/Words.class")).exists();

    writeJar("p/own.jar", "my/shop/Words.class");
    assertThat(code("p").compiled()).isEmpty();
  }

  @Test
  void aCacheThatOthersCanWriteIsNotUsed() throws IOException {
    var open = Files.createDirectory(bench.folder().resolve(".cache"));
    Files.setPosixFilePermissions(
        open, java.nio.file.attribute.PosixFilePermissions.fromString("rwxrwxrwx"));

    assertThat(code(bench.write("Words.java", WORDS)).compiled().orElseThrow().list())
        .containsExactly("Words.class");
    assertThat(open).isEmptyDirectory();
  }

  @Test
  void aPluginKeepsANameThatCoreHasTooAndBundledPipelinesKeepTheirs() throws Exception {
    bench.write("p/META-INF/services/io.mrspec.core.plugin.Plugin", "Mine\n");
    bench.write(
        "p/Mine.java",
        """
        import io.mrspec.core.plugin.*;
        public class Mine implements Plugin {
          public static class Own extends org.apache.hadoop.mapreduce.Reducer<Object, Object, Object, Object> {}
          public java.util.List<Part> parts() { return java.util.List.of(Part.of("first-rows", Own.class, ""), Part.of("table", Own.class, "")); }
          public java.util.List<String> pipelines() { return java.util.List.of("sort"); }
        }
        """);
    bench.write(
        "s.yaml",
        "{jars: p, jobs: [{name: a, use: secondary-sort, with: {limit: 1}}, {name: b, reducer: first-rows}]}");

    bench.write("p/sort.yaml", "jobs: [{name: mine}]");
    bench.write("t.csv", "k\nb\na\n");

    Plan plan = bench.pipeline("s.yaml").plan(Planner.Purpose.EXPLAIN);
    Plan own = bench.pipeline("sort").jar("p").plan(Planner.Purpose.EXPLAIN);
    bench
        .pipeline("mrspec:sort")
        .jar("p")
        .input("t.csv")
        .param("order", "k")
        .param("format", "tsv")
        .run();

    assertThat(own.jobs()).map(PlannedJob::name).containsExactly("mine");
    assertThat(bench.output()).containsExactly("k", "a", "b");

    assertThat(plan.jobs())
        .map(job -> job.part(Role.REDUCER).orElseThrow().type().getSimpleName())
        .containsExactly("FirstRows", "Own");
    assertThat(plan.job("a").part(Role.REDUCER).orElseThrow().options()).containsKey("limit");
  }

  private void writeJar(String path, String entry) throws IOException {
    try (var jar = new ZipOutputStream(Files.newOutputStream(bench.folder().resolve(path)))) {
      jar.putNextEntry(new ZipEntry(entry));
    }
  }

  private UserCode code(String path) {
    return new UserCode(List.of(path), bench.folder().toFile());
  }
}
