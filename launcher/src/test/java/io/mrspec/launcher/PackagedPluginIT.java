package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A jar in the package's {@code plugins/} folder, under both ways of starting the launcher. */
class PackagedPluginIT {
  /** What {@code hadoop jar} does, where there are only Hadoop's jars. */
  private static final String HADOOP_JAR =
      """
      hadoop=$(printf '%s\\n' "$home"/lib/*.jar | grep -Ev '/(mrspec|picocli|snakeyaml|fastcsv)-[^/]*$' | paste -sd: -)
      java -cp "$hadoop" org.apache.hadoop.util.RunJar "$home"/lib/mrspec-launcher-*.jar""";

  @TempDir File folder;
  @TempDir File temporary;

  @Test
  void theStartScriptFindsIt() throws Exception {
    assertGreets("mrspec");
  }

  @Test
  void hadoopJarFindsItAndTakesGenericOptions() throws Exception {
    assertGreets(HADOOP_JAR + " -D mapreduce.job.reduces=2");

    assertThat(new Workbench(folder.toPath()).parts()).hasSize(2);
  }

  @Test
  void theFirstStartRunsNothingOfIt() throws Exception {
    String traced = "GREETINGS_TRACE=\"$PWD/%1$s\" mrspec %1$s";

    runWithPlugin(
        String.join(
            " && ",
            "rm -r \"$home\"/lib/class-data",
            traced.formatted("--version"),
            "test -s \"$home\"/lib/class-data/*.jsa || test -s \"$home\"/lib/class-data/*.aot",
            traced.formatted("list")));

    assertThat(folder.list()).contains("list").doesNotContain("--version");
  }

  private void assertGreets(String start) throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    bench.write("in.txt", "world\n");

    runWithPlugin(start + " run greet -i in.txt -o out");

    assertThat(bench.output()).containsExactly("hello\tworld");
  }

  private void runWithPlugin(String command) throws Exception {
    PluginJar.build(folder, "acme");
    String script =
        """
        home=$(dirname "$(command -v mrspec)")/..
        cp acme.jar "$home/plugins"
        trap 'rm "$home/plugins/acme.jar"' EXIT
        """;

    Installed.Outcome outcome =
        Installed.Outcome.of(
            Installed.shell(script + command, folder, temporary).redirectErrorStream(true).start());

    assertThat(outcome.status()).as(outcome.text()).isZero();
  }
}
