package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.File;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskFailureTest {
  private Twins twins;

  @BeforeEach
  void writeInput(@TempDir File folder) throws IOException {
    twins = new Twins(new Workbench(folder.toPath()));
    twins
        .bench()
        .write(
            "in/text",
            IntStream.range(0, 130).mapToObj(line -> line + "\n").collect(Collectors.joining()));
  }

  @ParameterizedTest
  @CsvSource({
    "mapper, InSetup",
    "mapper, InConstructor",
    "mapper, InStatics",
    "combiner, Reduce",
    "reducer, Reduce",
    "partitioner, Partition",
    "partitioner, UnmadePartition",
    "sort, Compare",
    "grouping, Compare",
    "input-format, Read",
    "input-format, Split",
    "output-format, Write",
    "output-format, Commit",
    "output-format, Abort"
  })
  void anExceptionInAnyPartIsShownWithTheUsersFrames(String role, String type) throws IOException {
    Pipeline pipeline =
        twins.pipeline(role + ": fixtures.plain.Throwing." + type + "\nreducers: 2").noCheck();

    assertThatThrownBy(pipeline::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll(
            "job 'job' failed",
            "IllegalStateException: out of order",
            "at fixtures.plain.Throwing$" + type)
        .hasMessageNotContaining("at org.apache.hadoop")
        .hasMessageMatching(
            "(?s).*(" + role + " \\S+" + type + "|a task|submitting it|runner) failed.*");
    assertThat(twins.bench().names("")).containsExactly("in", "spec.yaml");
  }

  @Test
  void systemExitFailsTheTaskAndNotTheProcess() throws IOException {
    assertThatThrownBy(twins.pipeline("mapper: fixtures.plain.Throwing.Exits").noCheck()::run)
        .hasMessageContainingAll(
            "in/text:1", "it called System.exit(0)", "Exits.map(Throwing.java:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "configure: ~InConfigure",
        "conf: {mapreduce.input.pathFilter.class: ~InFilter}",
        "mapper: ~OnAThread",
        "mapper: ~OnAThread\nconf: {mrspec.stock: true}"
      })
  void anExitAnywhereIsAFailureThatNamesItsLine(String keys) throws IOException {
    Pipeline pipeline = twins.pipeline(keys.replace("~", "fixtures.plain.Throwing$Exits"));

    assertThatThrownBy(pipeline.jar(UserCode.locationOf(Twins.class).getPath()).noCheck()::run)
        .isInstanceOfAny(SpecException.class, RunFailedException.class)
        .hasMessageContainingAll("it called Runtime.exit(0)", "(Throwing.java:");
    assertThat(twins.bench().names("")).containsExactly("in", "spec.yaml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Disk quota exceeded", "No space left on device"})
  void theWordsOfAFullDiskInARecordAreNoFullDisk(String words) throws IOException {
    twins.bench().write("in/text", words);

    assertThatThrownBy(twins.pipeline("mapper: fixtures.plain.Throwing.Quoting").noCheck()::run)
        .hasMessageContainingAll("in/text:1", "Quoting.map(")
        .hasMessageNotContaining("disk is full");
  }

  @Test
  void tooManyCountersFailUnlessTheLimitIsRaised() throws Exception {
    Pipeline pipeline = twins.pipeline("mapper: fixtures.plain.Curious.CountEach").noCheck();

    assertThatThrownBy(pipeline::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining(MRJobConfig.COUNTERS_MAX_KEY);
    assertThatThrownBy(pipeline.set(FileInputFormat.SPLIT_MAXSIZE, "100")::run)
        .hasMessageContaining(MRJobConfig.COUNTERS_MAX_KEY);
    assertThat(
            pipeline
                .set(MRJobConfig.COUNTERS_MAX_KEY, "200")
                .run()
                .job("job")
                .counters()
                .get("lines"))
        .hasSize(130);
  }

  @Test
  void aFailedTaskLeavesNoThreadThatCouldEndTheProcess() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();

    assertThatThrownBy(twins.pipeline("mapper: fixtures.plain.Curious.CountEach").noCheck()::run)
        .isInstanceOf(RunFailedException.class);

    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread) && thread.getName().equals("communication thread")) {
        thread.join(60_000);
        assertThat(thread.isAlive()).isFalse();
      }
    }
  }

  @Test
  void diagnosticsFromOutsideTheHostsKeepOnlyTheUsersFrames() {
    String diagnostics =
        """
        Error: java.lang.IllegalStateException: no
        \tat my.Order.<init>(Order.java:7)
        \tat java.base/java.lang.reflect.Constructor.newInstance(Constructor.java:481)
        \tat org.apache.hadoop.mapred.YarnChild.main(YarnChild.java:172)
        \t... 7 more
        """;

    assertThat(TaskFailure.inDiagnostics(diagnostics).explanation())
        .isEqualTo(
            "Error: java.lang.IllegalStateException: no\n\tat my.Order.<init>(Order.java:7)");
  }
}
