package io.mrspec.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UseTest {
  private static final String INVERSE = "org.apache.hadoop.mapreduce.lib.map.InverseMapper";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    bench.write("in.txt", "A a b\n");
  }

  @Test
  void severalJobsReadTheInputThroughPipelinesAndSpecs() throws Exception {
    bench.write("lib/count.yaml", "jobs: [{mapper: words, reducer: sum}]");
    pipeline(
            "{use: lib/count.yaml, publish: plain}",
            "{use: word-count, with: {lowercase: true}, from: input, publish: lower, reducers: 1}")
        .run();

    assertThat(bench.folder().resolve("out/plain/part-r-00000")).hasContent("A\t1\na\t1\nb\t1");
    assertThat(bench.folder().resolve("out/lower/part-r-00000")).hasContent("a\t2\nb\t1");
  }

  @Test
  void aJobNamedInputKeepsItsName() throws IOException {
    Plan plan = plan("{name: input, use: word-count}", "{name: next, from: input}");
    assertThat(plan.job("next").sources().get(0).from()).containsExactly("input");
  }

  @Test
  void aPipelineOfSeveralJobsBringsThemAllAndItsNameMeansTheLast() throws IOException {
    Plan plan =
        pipeline(
                "{name: early, from: w, conf: {n: '${counters.w/g/n}'}, files: {from: w.count, as: c}, publish: e}",
                "{name: w, use: word-initials, from: input, conf: {k: v}, reducers: 3, publish: w}")
            .set("w:given", "yes")
            .plan(Planner.Purpose.RUN);

    assertThat(plan.jobs()).map(PlannedJob::name).containsExactly("w.count", "w.initials", "early");
    assertThat(plan.job("early").waitsFor()).containsExactly("w.initials", "w.count");
    assertThat(plan.jobs())
        .map(job -> job.conf().get("k", "") + job.conf().get("given", ""))
        .containsExactly("vyes", "vyes", "");
    assertThat(plan.jobs())
        .map(job -> plan.publishedAs(job).orElse("-"))
        .containsExactly("-", "w", "e");
    assertThat(plan.job("w.initials").reducers()).hasValue(3);
    assertThat(plan.job("w.count").reducers()).isEmpty();
  }

  @Test
  void aPipelineWithSeveralResultsKeepsThemApart() throws IOException {
    bench.write("two.yaml", "jobs: [{name: a, publish: x}, {name: b, from: input, publish: y}]");
    Plan last = plan("{use: two.yaml}");
    Plan named = plan("{use: two.yaml, publish: p}");

    assertThat(last.jobs())
        .map(job -> last.publishedAs(job).orElseThrow())
        .containsExactly("x", "y");
    assertThat(named.jobs())
        .map(job -> named.publishedAs(job).orElseThrow())
        .containsExactly("p.x", "p.y");
  }

  @Test
  void eachInputGetsTheMapperWithItsOwnParameters() throws Exception {
    bench.write("other.txt", "B-B\n");
    pipeline(
            "{use: word-count, with: {lowercase: true}, inputs: [{from: input}, {input: other.txt, with: {pattern: '\\w'}}]}")
        .run();
    assertThat(bench.output()).containsExactly("a\t2", "b\t3");
  }

  @Test
  void aRoleBesideUseReplacesThatPart() throws Exception {
    pipeline(
            "{use: word-count, sort: reversed, reducer: sum}",
            "{mapper: " + INVERSE + ", reducers: 0}")
        .run();
    assertThat(bench.output()).containsExactly("1\tb", "1\ta", "1\tA");
  }

  @Test
  void aPathStartsFromTheSpecInWhichItWasWritten() throws IOException {
    bench.write("lib/own.txt", "");
    bench.write(
        "lib/inner.yaml", "{params: {stem: }, jobs: [{files: [own.txt, '${params.stem}.txt']}]}");
    bench.write(
        "lib/outer.yaml",
        "{params: {stem: }, jobs: [{use: inner.yaml, with: {stem: '${params.stem}'}}]}");

    Plan plan = plan("{name: j, use: lib/outer.yaml, with: {stem: in}}");

    assertThat(plan.job("j").sideFiles())
        .map(file -> ((SideFile.Stored) file).path().toUri().getPath())
        .containsExactly(bench.folder() + "/lib/own.txt", bench.folder() + "/in.txt");
    assertThat(plan.ownFiles()).map(File::getName).contains("inner.yaml", "outer.yaml");
  }

  @Test
  void aValueStaysTextThroughEveryUse() throws IOException {
    String typed = "\\Q${params.p} ${round} ${x}\\E";
    bench.write(
        "s.yaml",
        "{params: {p: }, jobs: [{name: j, use: word-count, with: {pattern: '${params.p}'}}]}");
    Plan plan = bench.pipeline("s.yaml").param("p", typed).plan(Planner.Purpose.EXPLAIN);

    Template option =
        plan.job("j").sources().get(0).mapper().orElseThrow().options().get("pattern");
    assertThat(PartResolver.provisional(option)).isEqualTo(typed);
    assertThatThrownBy(() -> bench.pipeline("s.yaml").param("p", "(").plan(Planner.Purpose.EXPLAIN))
        .hasMessageStartingWith("-p p: words: option 'pattern' must be a regular expression");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          use: word-count,~with: {lowercase: maybe}                  | spec.yaml:3: words: option 'lowercase' must be
          use: word-count,~with: {lowercse: true}                    | spec.yaml:3: no parameter 'lowercse' is declared; did you mean 'lowercase'?
          use: secondary-sort,~with: {key: '0'}                      | spec.yaml:3: keyed-rows:
          use: word-cuont                                            | spec.yaml:2: no pipeline is named 'word-cuont'
          use: absent.yaml                                           | spec.yaml:2: absent.yaml: no such file
          use: ./spec.yaml                                           | spec.yaml:2: './spec.yaml' uses itself
          use: needy.yaml                                            | spec.yaml:2: parameter 'n' is required: give it under 'with'
          use: needy.yaml, with: {n: 1},~input: in.txt               | spec.yaml:3: 'input' would do nothing
          mapper: words,~with: {lowercase: true}                     | spec.yaml:3: 'with' gives parameters
          use: word-initials,~reducer: sum                           | spec.yaml:3: 'reducer' needs a pipeline of one job
          use: secondary-sort, reducer: sum,~with: {limit: 1}        | spec.yaml:3: 'limit' would do nothing
          use: secondary-sort,~inputs: [{with: {order: desc}}]       | spec.yaml:3: 'order' is not about how one input is read
          name: a}~- {from: [a, input]                               | spec.yaml:3: to read both the input and a job
          """)
  void aMistakeIsReportedWhereItWasWritten(String job, String message) throws IOException {
    bench.write("needy.yaml", "{params: {n: }, jobs: [{input: in.txt}]}");
    assertThatThrownBy(() -> plan("{" + job.replace(",~", ",\n  ").replace("~", "\n") + "}"))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining(message);
  }

  @Test
  void usesOfUsesAreBounded() throws IOException {
    bench.write("0.yaml", "jobs: [{name: a}]");
    for (int level = 1; level <= 40; level++) {
      String below = "use: " + (level - 1) + ".yaml}";
      bench.write(level + ".yaml", "jobs: [{name: a, " + below + ", {name: b, " + below + "]");
    }
    assertThatThrownBy(() -> plan("{use: 25.yaml}")).hasMessageContaining("limit of 1,000");
    assertThatThrownBy(() -> plan("{use: 40.yaml}")).hasMessageContaining("32 levels");
  }

  @Test
  void parametersTakeTheirWordsFromTheOptionsThatTheyFeed() throws IOException {
    bench.write(
        "s.yaml",
        """
        params: {small: true, order: desc}
        params-from: [key-then-value, words]
        jobs: [{mapper: {use: words, lowercase: '${params.small}'}, sort: key-then-value}]
        """);
    SpecLibrary library = new SpecLibrary(List.of(), bench.folder().toFile());

    assertThat(library.named("s.yaml").parameters(library))
        .satisfiesExactly(
            small -> assertThat(small.description()).contains("lower case"),
            order ->
                assertThat(order.description() + order.byDefault().orElseThrow())
                    .endsWith("[asc, desc]desc"),
            pattern -> assertThat(pattern.byDefault()).contains(""));
  }

  private Plan plan(String... jobs) throws IOException {
    return pipeline(jobs).plan(Planner.Purpose.RUN);
  }

  /** The first job is on line 2. */
  private Pipeline pipeline(String... jobs) throws IOException {
    return bench
        .pipeline(bench.write("spec.yaml", "jobs:\n- " + String.join("\n- ", jobs)))
        .input("in.txt");
  }
}
