package io.mrspec.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.plan.UserCode;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged product as a process: killed, signalled, and short of memory or disk. */
@Timeout(180)
class ProcessIT {
  private static final String FIXTURES = UserCode.locationOf(ProcessIT.class).getPath();

  private Workbench bench;
  private File temporary;

  @BeforeEach
  void open(@TempDir File folder, @TempDir File scratch) {
    bench = new Workbench(folder.toPath());
    temporary = scratch;
  }

  /** The start script passes over its failures, which would only show as a slow start. */
  @Test
  void everyRunOfTheRehearsalSucceeds() throws Exception {
    String jar = "\"$(dirname \"$(type -P mrspec)\")\"/../lib/mrspec-launcher-*.jar";
    Installed.Outcome outcome =
        finish("java -cp " + jar + " io.mrspec.launcher.cli.Rehearsal 2>&1");
    assertThat(outcome.status()).isZero();
    assertThat(outcome.text()).doesNotContain("error:").contains("Usage:");
    assertThat(bench.names("")).contains("rows.tsv", "counts");
  }

  @Test
  void aKillAtAnyMomentLeavesAWholeResultOrNone() throws Exception {
    List<String> words = writeDistinctWords(300_000);
    String run = "mrspec run word-count -i in.txt -o out --overwrite";
    long start = System.nanoTime();
    assertThat(finish(run).status()).isZero();
    long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
    SplittableRandom random = new SplittableRandom(1);
    for (int kill = 0; kill < 12; kill++) {
      Process process = start("exec " + run);
      process.waitFor(millis * random.nextInt(30, 110) / 100, TimeUnit.MILLISECONDS);
      process.destroyForcibly().waitFor();
      assertThat(!bench.names("").contains("out") || bench.output().equals(words)).isTrue();
    }
    assertThat(finish(run).status()).isZero();
    assertThat(bench.output().equals(words)).isTrue();
    assertNothingElseIsLeft("in.txt", "out");
  }

  @Test
  void aSignalStopsTheJobAndASecondRunIsRefusedUntilThen() throws Exception {
    bench.write("in.txt", "wait\n");
    Process first = start("exec " + runFixture("Stuck"));
    BufferedReader lines = first.inputReader(UTF_8);
    assertThat(lines.lines().anyMatch("stuck"::equals)).isTrue();
    Installed.Outcome second = finish("mrspec run word-count -i in.txt -o out");
    first.toHandle().destroy();

    assertThat(second.status()).isEqualTo(2);
    assertThat(second.text()).contains("another run");
    assertThat(lines.lines().toList()).anyMatch(line -> line.contains("stopped"));
    assertThat(first.waitFor()).isNotZero();
    assertNothingElseIsLeft("in.txt", "spec.yaml");
  }

  @Test
  void aSignalLeavesAStatusEvenWhileAPipeIsAwaited() throws Exception {
    bench.write("s.json", "{\"state\" : \"succeeded\"}");
    Process process =
        start("mkfifo pipe && exec mrspec run word-count -i pipe -o out --status s.json");
    // A pipe opens for writing only once the run has opened it to read.
    Process writer =
        start("until [ -p pipe ]; do sleep 0.1; done; exec 3>pipe; echo open; exec cat");
    assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("open");
    assertThat(bench.names("")).containsExactly("pipe");
    process.toHandle().destroy();

    assertThat(process.waitFor()).isEqualTo(143);
    writer.destroy();
    assertThat(bench.folder().resolve("s.json")).content().contains("\"state\" : \"stopped\"");
    assertNothingElseIsLeft("pipe", "s.json");
  }

  @Test
  void aStartWithoutJavaLeavesAStatus() throws Exception {
    assertThat(finish("JAVA_HOME=/nowhere mrspec run word-count --status s.json").status())
        .isEqualTo(2);
    assertThat(bench.folder().resolve("s.json")).content().contains("\"refused\"", "needs Java");

    assertThat(finish("MRSPEC_OPTS=-Xnonsense mrspec run word-count --status s.json").status())
        .isEqualTo(1);
    assertThat(bench.names("")).isEmpty();
  }

  @Test
  void theFirstFailedTaskStopsTheOthers() throws Exception {
    bench.write("in.txt/a", "wait for ever\n");
    bench.write("in.txt/b", "fail\n");
    assertFails(runFixture("Stuck") + " -D mapreduce.local.map.tasks.maximum=2", "in.txt/b:1");
  }

  @Test
  void aHeapThatRunsOutGivesOneMessage() throws Exception {
    bench.write("in.txt", "a\n");
    assertFails("MRSPEC_OPTS=-Xmx64m " + runFixture("Hoarder"), "MRSPEC_OPTS");
  }

  @Test
  void aDiskThatRunsOutGivesOneMessage() throws Exception {
    writeDistinctWords(300_000);
    bench.write("spec.yaml", "jobs: [{mapper: words, reducers: 0}]");
    assertFails("ulimit -f 1000; mrspec run word-count -i in.txt -o out", "disk is full");
    assertFails("ulimit -f 1000; mrspec run spec.yaml -i in.txt -o out", "disk is full");
  }

  @Test
  void aSmallHeapHoldsManyDistinctKeys() throws Exception {
    List<String> words = writeDistinctWords(2_000_000);
    assertThat(finish("MRSPEC_OPTS=-Xmx64m mrspec run word-count -i in.txt -o out").status())
        .isZero();
    assertThat(bench.output().equals(words)).isTrue();
  }

  @Test
  void aSmallHeapHoldsManyMediansAndDistinctCounts() throws Exception {
    bench.write(
        "in.csv",
        IntStream.rangeClosed(0, 300_000)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining("\n", "n\n", "\n")));
    String values =
        IntStream.range(0, 10)
            .mapToObj(step -> "median(n + %d), count(distinct n + %d)".formatted(step, step))
            .collect(Collectors.joining(", "));
    Installed.Outcome outcome =
        finish(
            "MRSPEC_OPTS=-Xmx128m mrspec run aggregate -i in.csv -o out -p 'values="
                + values
                + "'");

    assertThat(outcome.status()).as(outcome.text()).isZero();
    assertThat(bench.output().get(1)).startsWith("150000,300001,").endsWith(",150009,300001");
  }

  /** A join repeats it, and then the dictionary of a Parquet file. */
  @Test
  void aSmallHeapHoldsALongTextThatRecurs() throws Exception {
    bench.write("long.csv", "k,t\n1," + "x".repeat(100_000) + "\n");
    bench.write("many.csv", "k\n" + "1\n".repeat(1100));
    Installed.Outcome outcome =
        finish(
            "export MRSPEC_OPTS=-Xmx128m; mrspec run join -i long.csv -i many.csv -o all.parquet -p on=k"
                + " && mrspec run aggregate -i all.parquet -o out -p 'values=sum(length(upper(t))) as n'");

    assertThat(outcome.status()).as(outcome.text()).isZero();
    assertThat(bench.output()).containsExactly("n", "110000000");
  }

  @Test
  void theTemporaryFolderMayHaveAnyName() throws Exception {
    List<String> words = writeDistinctWords(100);
    temporary = new File(temporary, "a,b c:d%41${user.name}");
    assertThat(temporary.mkdir()).isTrue();

    for (String stock : List.of("false", "true")) {
      String run = "mrspec run word-count -i in.txt -o out --overwrite -D mrspec.stock=" + stock;
      assertThat(finish(run).status()).isZero();
      assertThat(bench.output()).isEqualTo(words);
      assertNothingElseIsLeft("in.txt", "out");
    }
  }

  private void assertFails(String command, String says) throws Exception {
    Installed.Outcome outcome = finish(command);
    assertThat(outcome.text())
        .containsOnlyOnce("error:")
        .contains(says)
        .doesNotContain("at org.apache");
    assertThat(outcome.status()).isEqualTo(1);
    assertNothingElseIsLeft("in.txt", "spec.yaml");
  }

  private void assertNothingElseIsLeft(String... names) throws IOException {
    assertThat(bench.names("")).containsExactly(names);
    assertThat(temporary.list()).isEmpty();
  }

  private String runFixture(String mapper) throws IOException {
    bench.write("spec.yaml", "jobs: [{mapper: fixtures.safety.Faults$" + mapper + "}]");
    return "mrspec run spec.yaml -i in.txt -o out --no-check --jars '" + FIXTURES + "'";
  }

  /** Returns the lines of their count. */
  private List<String> writeDistinctWords(int count) throws IOException {
    List<String> words =
        IntStream.range(0, count)
            .mapToObj(number -> Integer.toHexString(number * 0x9E3779B1))
            .toList();
    bench.write("in.txt", String.join("\n", words));
    return words.stream().sorted().map(word -> word + "\t1").toList();
  }

  private Process start(String command) throws Exception {
    return Installed.shell(command, bench.folder().toFile(), temporary)
        .redirectErrorStream(true)
        .start();
  }

  private Installed.Outcome finish(String command) throws Exception {
    return Installed.Outcome.of(start(command));
  }
}
