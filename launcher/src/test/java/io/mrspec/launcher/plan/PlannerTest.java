package io.mrspec.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.Problem;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.PluginJar;
import io.mrspec.launcher.Workbench;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
  private static final String COUNT = "{name: count, mapper: words, reducer: sum}";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    bench.write("in.txt", "a b b\n");
  }

  @Test
  void typesComeThroughGenericBaseClassesAndFromTheJobBefore() throws IOException {
    Plan plan =
        pipeline(
                "{name: one, mapper: fixtures.plain.Generic.Measures, reducer: fixtures.plain.Generic.Bounded}",
                "{name: two, mapper: org.apache.hadoop.mapreduce.lib.map.InverseMapper}")
            .plan(Planner.Purpose.RUN);

    assertThat(plan.job("one").mapOutput()).hasToString("(Text, DoubleWritable)");
    assertThat(plan.job("one").output()).hasToString("(Text, IntWritable)");
    assertThat(plan.job("two").output()).hasToString("(IntWritable, Text)");
  }

  @Test
  void aRawClassNeedsItsTypesNamed() throws Exception {
    String raw = "name: raw, mapper: fixtures.plain.Generic.Raw";
    assertThat(problems(pipeline("{" + raw + "}")))
        .singleElement()
        .asString()
        .contains(":3: ", "name them under 'types'");

    pipeline(
            "{"
                + raw
                + ", types: {map-key: org.apache.hadoop.io.Text, map-value: org.apache.hadoop.io.IntWritable}}")
        .run();

    assertThat(bench.output()).containsExactly("a b b\t1");
  }

  @Test
  void everyMistakeIsReportedOnceWithItsLine() throws IOException {
    List<String> problems =
        problems(
            pipeline(
                "{name: one, mapper: wrods, reducer: sum}",
                "{name: two, reducer: sum, combinor: sum}",
                "{name: three, reducer: org.apache.hadoop.io.Text}",
                "{name: four, input: absent.txt, files: [{from: three, as: x}], mapper: words}",
                "{name: five, reducer: org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer}",
                "{name: six, conf: {a: '${params.absent}'}, files: [absent.txt]}"));

    assertThat(problems)
        .satisfiesExactly(
            problem -> assertThat(problem).contains(":3: ", "'wrods'", "did you mean 'words'"),
            problem ->
                assertThat(problem).contains(":4: ", "'combinor'", "did you mean 'combiner'"),
            problem -> assertThat(problem).contains(":5: ", "can't be the reducer"),
            problem -> assertThat(problem).contains(":6: ", "input 'absent.txt'"),
            problem -> assertThat(problem).contains(":7: ", "IntWritable", "LongWritable"),
            problem -> assertThat(problem).contains(":8: ", "parameter", "absent"),
            problem -> assertThat(problem).contains(":8: ", "side file 'absent.txt'"));
  }

  @Test
  void aMisspeltJobIsOneMistakeWhereverItIsNamed() throws IOException {
    for (String reference :
        List.of(
            "from: [cuont], reducer: sum",
            "input: in.txt, files: [{from: cuont, as: x}]",
            "input: in.txt, conf: {a: '${counters.cuont/g/n}'}")) {
      assertThat(problems(pipeline(COUNT, "{name: next, " + reference + "}")))
          .singleElement()
          .asString()
          .contains(":4: no job is named 'cuont'; did you mean 'count'");
    }
  }

  @Test
  void aMisspeltKeyBringsNoComplaintAboutWhatItWouldHaveSet() throws IOException {
    assertThat(
            problems(
                pipeline(
                    "{name: count, maper: words, reducer: sum}", "{name: next, reducer: sum}")))
        .singleElement()
        .asString()
        .contains("'maper'");
  }

  @Test
  void aConfigureClassThatIsMissingBringsNoComplaintAboutTypes() throws IOException {
    assertThat(problems(pipeline("{name: count, configure: my.Chain, reducer: sum}")))
        .singleElement()
        .asString()
        .contains("'my.Chain' is not found");
  }

  @Test
  void aTypeThatIsMisspeltIsOneMistake() throws IOException {
    assertThat(
            problems(
                pipeline(
                    "{name: raw, mapper: fixtures.plain.Generic.Raw, types: {map-key: Txet, map-value: org.apache.hadoop.io.Text}}")))
        .singleElement()
        .asString()
        .contains("'Txet' is not found");
  }

  @Test
  void aCounterThatAJobLacksFailsWithThoseThatItHas() throws IOException {
    assertThatThrownBy(
            pipeline(COUNT, "{name: next, conf: {a: '${counters.count/mrspec/BAD_RECORD}'}}")::run)
        .hasMessageContainingAll(
            "spec.yaml:4", "did you mean 'mrspec/BAD_RECORDS'", "MAP_INPUT_RECORDS");
    assertThatThrownBy(
            pipeline(COUNT, "{name: next, repeat: {max: 3, until: {counter: my/moved, below: 1}}}")
                ::run)
        .hasMessageContainingAll("spec.yaml:4", "has no counter my/moved", "MAP_INPUT_RECORDS");
  }

  @Test
  void aSettingForOneJobWinsOverTheSpecAndKeepPublishesEveryJob() throws Exception {
    Pipeline pipeline =
        pipeline(COUNT, "{name: next, reducers: 1}").set("next:mapreduce.job.reduces", "2").keep();

    pipeline.run();

    assertThat(bench.parts()).hasSize(2);
    assertThat(bench.folder().resolve("out/_jobs/count/part-r-00000")).hasContent("a\t1\nb\t2");
    assertThat(bench.names("out/_jobs/count")).doesNotContain("part-r-00001");
    assertThat(problems(pipeline.set("nxet:a", "b")))
        .singleElement()
        .asString()
        .contains("did you mean 'next'");
  }

  @Test
  void aPluginJarAddsAPipelineAndHasItsOwnGuava() throws Exception {
    Pipeline pipeline =
        bench
            .pipeline(PluginJar.PIPELINE)
            .jar(PluginJar.build(bench.folder().toFile(), "acme").getPath());

    pipeline.input("in.txt").run();

    assertThat(bench.output()).containsExactly("hello\ta b b");
    assertThatThrownBy(pipeline.input(bench.write("blank.txt", "\n")).overwrite().noCheck()::run)
        .hasMessageContaining("it called System.exit(0)");
  }

  @Test
  void twoPluginsThatClaimOneNameAreBothNamed() throws IOException {
    Pipeline pipeline = pipeline(COUNT);
    for (String name : List.of("acme", "zenith")) {
      pipeline.jar(PluginJar.build(bench.folder().toFile(), name).getPath());
    }

    assertThat(problems(pipeline))
        .hasSize(2)
        .allSatisfy(
            problem -> assertThat(problem).contains("two plugins offer", "acme.jar", "zenith.jar"));
  }

  /** The first job is on line 3, and each has a line. */
  private Pipeline pipeline(String... jobs) throws IOException {
    return bench
        .pipeline(bench.write("spec.yaml", "name: planned\njobs:\n- " + String.join("\n- ", jobs)))
        .input("in.txt");
  }

  private static List<String> problems(Pipeline pipeline) {
    return org.junit.jupiter.api.Assertions.assertThrows(
            SpecException.class, () -> pipeline.plan(Planner.Purpose.RUN))
        .problems()
        .stream()
        .map(Problem::toString)
        .toList();
  }
}
