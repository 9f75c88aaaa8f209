package io.mrspec.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.plan.Secrets;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command prints a secret, or anything that a terminal would obey. */
class PrintedTextTest {
  private static final String ESCAPES =
      """
      name: "n~"
      description: "d~"
      params: {p: {default: "v~", description: "p~"}}
      jobs: [{name: a}]
      tests: [{name: "t~", input: ["i~"], output: ["o~"]}]
      """
          .replace("~", "\\e[2J\\x9b\\u202e\\r");

  private static final String SECRETS =
      """
      params: {dbPassword: hunter2}
      conf:
        login: "ann/${params.dbPassword}"
        fs.s3a.secret.key: hunter3
        mapreduce.map.env: AWS_SECRET_ACCESS_KEY=hunter4
        url: "jdbc:mysql://db/sales?user=ann&password=hunter5&ssl=true"
        hadoop.security.sensitive-config-keys: pin$
        card.pin: hunter6
      jobs:
        - {name: a, mapper: "%s", input: [in.txt], conf: {mirror: "ftp://ann:hunter@7@files/x"}}
      tests: [{name: t, files: {in.txt: [a]}, output: [a]}]
      """
          .formatted(Tells.class.getName());

  private Workbench bench;

  /** Fails as a database client does, quoting its settings. */
  public static final class Tells extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void setup(Context context) throws IOException {
      var conf = context.getConfiguration();
      throw new IOException("no answer: " + conf.get("url") + " as " + conf.get("login"));
    }
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
    bench.write("in.txt", "a\033[2J\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "list spec.yaml",
        "explain spec.yaml",
        "explain spec.yaml --format json",
        "preview spec.yaml -i in.txt",
        "test spec.yaml",
        "check spec.yaml -i no\033[2J",
        "run spec.yaml -i in.txt -o out\u009B[2J",
        "run spec.yaml --no\033[2J"
      })
  void printsNoEscape(String command) throws IOException {
    bench.write("spec.yaml", ESCAPES);
    assertThat(mrspec(command)).contains("[2J").doesNotContain("\033", "\u009B", "\u202E", "\r");
  }

  @Test
  void jsonKeepsWhatItEscapes() throws IOException {
    bench.write("spec.yaml", ESCAPES);
    assertThat(
            new ObjectMapper()
                .readTree(mrspec("explain spec.yaml --format json"))
                .at("/name")
                .asText())
        .isEqualTo("n\033[2J\u009B\u202E\r");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "list spec.yaml",
        "explain spec.yaml -D a:apiKey=hunter8 -p dbPassword=hunter9",
        "explain spec.yaml --format json",
        "check spec.yaml",
        "preview spec.yaml",
        "test spec.yaml",
        "run spec.yaml -o out --verbose",
        "run spec.yaml -d db.password=hunter2"
      })
  void printsNoSecret(String command) throws IOException {
    bench.write("spec.yaml", SECRETS);
    assertThat(mrspec(command)).contains("<redacted>").doesNotContain("hunter");
  }

  @Test
  void masksNoMoreThanTheSecret() throws IOException {
    bench.write("spec.yaml", SECRETS);
    assertThat(mrspec("explain spec.yaml -D fs=hdfs://name:8020/a@b"))
        .contains(
            "sales?user=ann&password=<redacted>&ssl=true",
            "ftp://ann:<redacted>@files/x",
            "hdfs://name:8020/a@b");
    assertThat(mrspec("explain word-count --format mermaid -i none://ann:hunter2@files/x"))
        .contains("redacted")
        .doesNotContain("hunter");
  }

  @Test
  void masksTheTokenOfASecretOfSeveralWords() {
    Secrets secrets = Secrets.among(Map.of("authorization", "Bearer hunter2hunter2"));

    assertThat(secrets.mask("no Bearer has the token hunter2hunter2"))
        .isEqualTo("no Bearer has the token <redacted>");
  }

  private String mrspec(String command) {
    StringWriter text = new StringWriter();
    PrintWriter both = new PrintWriter(text, true);
    new Commands(both, both, bench.folder().toFile()).execute(command.split(" "));
    return text.toString();
  }
}
