package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.turns.PerFile;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.JobResult;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TurnTest {
  private static final int FILES = 210;

  private Workbench bench;

  @BeforeEach
  void writeManyFiles(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    for (int file = 0; file < FILES; file++) {
      bench.write("in/" + file, "line\n".repeat(file % 5));
    }
  }

  @Test
  void manyFilesShareFewTasksAndEachSeemsToHaveItsOwn() throws Exception {
    JobResult job = run("LineCounter");

    List<String[]> rows = bench.output().stream().map(line -> line.split("\t", -1)).toList();
    assertThat(rows)
        .hasSize(FILES)
        .allMatch(row -> Integer.parseInt(row[0]) % 5 == Integer.parseInt(row[1]));
    assertThat(rows).map(row -> row[2]).doesNotHaveDuplicates();
    assertThat(job.counter(PerFile.Seen.FILES)).isEqualTo(FILES);
    assertThat(job.counter(TaskCounter.MAP_INPUT_RECORDS)).isEqualTo(FILES * 2);
    assertThat(job.counter(TaskCounter.SPILLED_RECORDS)).isEqualTo(FILES);
    assertThat(job.counter(TaskCounter.SHUFFLED_MAPS)).isLessThan(FILES);
  }

  @Test
  void eachTurnHasItsOwnSideOutputs() throws Exception {
    JobResult job = run("SideWriter");

    assertThat(bench.names("out")).filteredOn(name -> name.startsWith("side-m-")).hasSize(FILES);
    assertThat(job.counter("side", "failures")).isZero();
    assertThat(job.counter(TaskCounter.SHUFFLED_MAPS)).isLessThan(FILES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Current", "Former"})
  void withNoReducersEachTurnHasItsOwnFileAndCounters(String api) throws Exception {
    String job = "{mapper: fixtures.parity." + api + ".Numbering, reducers: 0}";
    bench.pipeline(bench.write("spec.yaml", "jobs: [" + job + "]")).input("in").run();

    List<String> names = bench.names("in");
    List<List<String>> parts = bench.parts();
    assertThat(parts).hasSize(FILES);
    for (int task = 0; task < FILES; task++) {
      int lines = Integer.parseInt(names.get(task)) % 5;
      boolean isOld = api.equals("Former");
      assertThat(parts.get(task)).hasSize(lines * (isOld ? 2 : 3));
      if (lines > 0) {
        assertThat(parts.get(task))
            .contains((isOld ? names.get(task) + 0 : "read " + lines) + "\t" + lines);
      }
    }
  }

  private JobResult run(String mapper) throws Exception {
    String spec =
        bench.write(
            "spec.yaml", "jobs: [{mapper: fixtures.turns.PerFile$" + mapper + ", reducers: 2}]");
    return bench.pipeline(spec).input("in").run().job("job1");
  }
}
