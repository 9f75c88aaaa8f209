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

  private void assertGreets(String start) throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    bench.write("in.txt", "world\n");
    PluginJar.build(folder, "acme");
    String script =
        """
        home=$(dirname "$(command -v mrspec)")/..
        cp acme.jar "$home/plugins"
        trap 'rm "$home/plugins/acme.jar"' EXIT
        %s run greet -i in.txt -o out
        """
            .formatted(start);

    Installed.Outcome outcome =
        Installed.Outcome.of(
            Installed.shell(script, folder, temporary).redirectErrorStream(true).start());

    assertThat(outcome.status()).as(outcome.text()).isZero();
    assertThat(bench.output()).containsExactly("hello\tworld");
  }
}
