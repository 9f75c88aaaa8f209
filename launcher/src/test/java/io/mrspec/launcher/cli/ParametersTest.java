package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.plan.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersTest {
  private static final String LEAKY =
      """
      params:
        pin: {secret: true, default: hunter1}
        short: {secret: true, default: q7}
        apiToken: hunter2
        plain: hunter3
        inUrl: hunter4
        day: monday
      conf:
        all: "${params.pin} ${params.short} ${params.apiToken} ${params.plain} ${params.inUrl}"
        fs.s3a.secret.key: "${params.plain}"
        url: "jdbc:mysql://db/x?password=${params.inUrl}"
      jobs:
        - {name: a, mapper: "%s", on-error: reject, checks: static}
        - {name: b, mapper: "%s", checks: static}
      tests: [{input: [x], output: [y]}]
      """
          .formatted(Tells.class.getName(), Fails.class.getName());

  /** Puts its settings into a counter's name, and an exception. */
  public static final class Tells extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable at, Text line, Context context)
        throws IOException, InterruptedException {
      String all = context.getConfiguration().get("all");
      context.getCounter("told", all).increment(1);
      if (line.toString().equals("x")) {
        throw new IOException("no way in with " + all);
      }
      context.write(line, line);
    }
  }

  public static final class Fails extends Mapper<Text, Text, Text, Text> {
    @Override
    protected void setup(Context context) throws IOException {
      if (context.getConfiguration().getBoolean("fails", false)) {
        throw new IOException(context.getConfiguration().get("all"));
      }
    }
  }

  private Terminal terminal;
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    terminal = new Terminal(folder);
    bench = terminal.bench;
    bench.write("in.txt", "a\nx\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "list",
        "explain",
        "explain --format json",
        "test",
        "run -i in.txt -o out --max-bad-records 1 --status s.json --log run.log",
        "run -i in.txt -o out --max-bad-records 1 -D fails=true --verbose --status s.json --log run.log",
        "run -i in.txt -o out -p dya=x --status s.json",
        "run pin=hunter1 --status s.json"
      })
  void noSecretIsPrintedOrStored(String command) throws IOException {
    bench.write("s.yaml", LEAKY);

    terminal.run(command.replaceFirst("^\\w+", "$0 s.yaml"));

    StringBuilder all = new StringBuilder(terminal.printed);
    try (Stream<Path> files = Files.walk(bench.folder())) {
      for (Path file :
          files.filter(Files::isRegularFile).filter(each -> !each.endsWith("s.yaml")).toList()) {
        all.append(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(all).contains("redacted").doesNotContain("hunter").doesNotContainPattern("\\bq7\\b");
  }

  @Test
  void theRecordAndTheReportShowTheOthers() throws IOException {
    bench.write("s.yaml", LEAKY);

    assertThat(terminal.run("run s.yaml -i in.txt -o out --max-bad-records 1")).isZero();

    assertThat(terminal.json("out/_run.json").path("params"))
        .map(JsonNode::asText)
        .containsExactly(
            "<redacted>", "<redacted>", "<redacted>", "<redacted>", "<redacted>", "monday");
    assertThat(terminal.read("out/_report.html"))
        .contains("monday", "Elapsed time")
        .doesNotContain("apiToken");
  }

  @Test
  void aSecretIsToldByItsVariableOrAWordInItsNameAndIsNotInTheReportsInputs() throws IOException {
    bench.write("hunter2.txt", "a\n");
    bench.write(
        "s.yaml",
        """
        params:
          db: {env: MRSPEC_DB_TOKEN, default: hunter1}
          password_2: hunter2
          password_file: shown
        input: ${params.password_2}.txt
        jobs: [{}]
        """);

    assertThat(terminal.run("run s.yaml -o out")).isZero();

    assertThat(terminal.read("out/_run.json") + terminal.read("out/_report.html"))
        .contains("shown")
        .doesNotContain("hunter");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'${params.c}' | error: -p c: at character 1 .*",
        "'k, ${params.c}' | error: s.yaml:2: .* \\(with -p c\\)",
        "[k, '${params.c}'] | error: s.yaml:2: .* \\(with -p c\\)"
      })
  void aMistakeNamesTheValueFromTheCommand(String columns, String message) throws IOException {
    bench.write("in.csv", "k,v\na,1\n");
    bench.write(
        "s.yaml", "params: {c: v}\njobs: [{use: select, with: {columns: " + columns + "}}]");

    terminal.run("run s.yaml -i in.csv -o out -p c=absent");

    assertThat(terminal.printed.strip()).matches(message);
  }

  @Test
  void aMistakeDoesNotQuoteASecret() throws IOException {
    bench.write("s.yaml", "{params: {n: {secret: true}}, jobs: [{reducers: '${params.n}'}]}");

    assertThatThrownBy(bench.pipeline("s.yaml").input("in.txt").param("n", "hunter2")::run)
        .hasMessageContaining("-p n: ")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aSecretThatIsCutShortOrEncodedIsMaskedToo() {
    Secrets secrets = Secrets.among(Map.of("password", "correct horse/staple"));

    assertThat(secrets.mask("as correct hor... at /correct%20horse%2Fstaple, correctly..."))
        .isEqualTo("as <redacted>... at /<redacted>, correctly...");
  }

  @Test
  void theEnvironmentComesBetweenTheCommandAndTheDefault() throws IOException {
    bench.write(
        "s.yaml",
        "{params: {a: {env: PATH, default: x}, b: {env: PATH}, c: {env: MRSPEC_NOT_SET, default: x}}, jobs: [{}]}");
    bench.write("lacks.yaml", "{params: {c: {env: MRSPEC_NOT_SET}}, jobs: [{}]}");

    assertThat(terminal.run("run s.yaml -i in.txt -o out -p b=given")).isZero();
    assertThat(terminal.json("out/_run.json").path("params"))
        .map(JsonNode::asText)
        .containsExactly(System.getenv("PATH"), "given", "x");
    assertThat(terminal.run("explain lacks.yaml")).isEqualTo(2);
    assertThat(terminal.printed).contains("-p c=VALUE, or set MRSPEC_NOT_SET");
  }

  @Test
  void onlyAWholePathFromTheCommandStartsFromTheUsersFolder() throws IOException {
    bench.write(
        "specs/s.yaml",
        """
        params: {given: , kept: own.txt, start: , side: }
        jobs:
          - input: ["${params.given}", "${params.kept}", "${params.start}/part.txt"]
            files: "${params.side}#side"
            mapper: words
        """);
    bench.write("specs/own.txt", "own");
    bench.write("specs/day/part.txt", "part");

    assertThat(terminal.run("run specs/s.yaml -o out -p given=in.txt -p start=day -p side=in.txt"))
        .as(terminal.printed)
        .isZero();
    assertThat(bench.output()).containsExactly("a\t1", "own\t1", "part\t1", "x\t1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "jobs: [{input: '${params.dya}'}] | no parameter 'dya'",
        "jobs: [{files: 'logs/${params.dya}.txt', mapper: '${params.dya}'}] | no parameter 'dya'",
        "jobs: [{from: []}] | 'from' is an empty list",
        "jobs: [{use: select, publish: a}, {use: select, with: {columns: b}, publish: b}] | add 'from: input'",
        "jobs: [{on-error: skip}] | 'fail' or 'reject'",
        "{params: {a: {env: $A, default: 1}}, jobs: [{}]} | bare name",
        "jobs: [{mapper: words, publish: a}, {mapper: words, publish: b}] | add 'from: input'"
      })
  void aMistakeIsToldOnce(String spec, String message) throws IOException {
    bench.write("s.yaml", spec);

    assertThat(terminal.run("run s.yaml -i in.txt -o out")).isEqualTo(2);
    assertThat(terminal.printed.lines()).singleElement().asString().contains(message);
  }
}
