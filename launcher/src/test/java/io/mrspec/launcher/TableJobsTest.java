package io.mrspec.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.report.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of select, aggregate, sort and join, each on a few rows. */
final class TableJobsTest {
  private static final String ORDERS =
      """
      id,shop,day,qty,price,note
      1,west,2026-01-31,2,10.10,b
      2,east,2026-02-01,1,0.20,
      3,west,2026-02-03,3,9.90,a
      4,,2026-02-04,10,100,c
      5,west,2026-02-05,2,,a
      """;

  @TempDir Path folder;

  @Test
  void aggregatesOfEveryKindShareOneShuffle() throws Exception {
    String values =
        "count(*), count(price), sum(price), median(qty), median(price), count(distinct note), sum(distinct qty), max(note), min(day), avg(qty)";

    assertThat(run("aggregate", Map.of("by", "shop", "values", values)))
        .containsExactly(
            "east,1,1,0.2,1,0.2,0,1,,2026-02-01,1",
            "west,3,2,20,2,10,2,5,b,2026-01-31,2.3333333333333335",
            ",1,1,100,10,100,1,10,c,2026-02-04,10");
  }

  @Test
  void noRowsStillGiveOneTotal() throws Exception {
    assertThat(
            run(
                "aggregate",
                Map.of(
                    "values", "count(*), median(qty), count(distinct shop)", "where", "qty > 99")))
        .containsExactly("0,,0");
  }

  @Test
  void sortKeepsNumbersAsWrittenAndPutsMissingOnesLast() throws Exception {
    assertThat(run("sort", Map.of("order", "price desc", "columns", "id, price")))
        .containsExactly("4,100", "1,10.10", "3,9.90", "2,0.20", "5,");
  }

  @Test
  void refusesASumPastItsDigits() throws Exception {
    new Workbench(folder).write("big.csv", "n\n" + ("9".repeat(38) + "\n").repeat(2));
    assertThatThrownBy(
            () ->
                new Workbench(folder)
                    .pipeline("aggregate")
                    .input("big.csv")
                    .param("values", "sum(n)")
                    .run())
        .hasMessageContaining("38 digits");
  }

  @Test
  void namesTheOptionAndTheLineOfAMistake() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write(
        "spec.yaml", "jobs:\n- use: aggregate\n  with:\n    by: shop\n    values: sum(pirce)\n");
    assertThatThrownBy(() -> bench.pipeline("spec.yaml").input(bench.write("in.csv", ORDERS)).run())
        .hasMessageContainingAll("spec.yaml:5", "'values'", "pirce", "price");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "inner; 7,a,x|7,a,y",
        "left;  ,b,|5,c,|7,a,x|7,a,y",
        "full;  ,,z|,b,|5,c,|7,a,x|7,a,y|8,,w",
        "semi;  7,a",
        "anti;  ,b|5,c"
      })
  void joinsAlikeInMappersAndInReducers(String kind, String rows) throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("left.csv", "id,n\n7.0,a\n,b\n5.0,c\n");
    bench.write("right.csv", "key,n\n7,x\n7,y\n,z\n8,w\n");
    bench.write(
        "spec.yaml",
        "jobs: [{use: join, inputs: [{input: left.csv}, {input: right.csv}], with: {on: id = key, kind: "
            + kind
            + "}}]");

    for (boolean shuffles : List.of(false, true)) {
      Pipeline pipeline = bench.pipeline("spec.yaml").overwrite();
      RunResult result = (shuffles ? pipeline.set("mapreduce.job.reduces", "2") : pipeline).run();

      assertThat(rows()).containsExactlyInAnyOrder(rows.split("\\|"));
      assertThat(result.jobs().get(0).counter(TaskCounter.REDUCE_INPUT_RECORDS) > 0)
          .isEqualTo(shuffles || kind.equals("full"));
    }
  }

  @Test
  void twoPathsOrTwoJobsAreTheSidesOfAJoin() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("a.csv", "k,x\n1,a\n2,b\n");
    bench.write("b.csv", "k,y\n1,c\n3,d\n");
    String join = "{use: join, with: {on: k, kind: left}, %s}";
    String copies = "{name: a, use: select, input: a.csv}, {name: b, use: select, input: b.csv}, ";
    bench.write("paths.yaml", "jobs: [" + join.formatted("input: [a.csv, b.csv]") + "]");
    bench.write("jobs.yaml", "jobs: [" + copies + join.formatted("from: [a, b]") + "]");
    Pipeline byName =
        bench.pipeline("join").input("a.csv").input("b.csv").param("on", "k").param("kind", "left");

    for (Pipeline pipeline :
        List.of(byName, bench.pipeline("paths.yaml"), bench.pipeline("jobs.yaml"))) {
      pipeline.overwrite().run();
      assertThat(rows()).containsExactlyInAnyOrder("1,a,c", "2,b,");
    }
    assertThatThrownBy(bench.pipeline("join").input("?.csv").param("on", "k")::run)
        .hasMessageContaining("exactly two inputs");
  }

  @Test
  void aJobWithAnEmptyListOfInputsIsRefusedInWords() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("a.csv", "k\n1\n");
    for (String job : List.of("use: join, with: {on: k}", "use: select", "reducers: 1")) {
      bench.write("none.yaml", "jobs: [{inputs: [], " + job + "}]");
      assertThatThrownBy(bench.pipeline("none.yaml").input("a.csv")::run)
          .hasMessageContaining("'inputs' needs at least one entry");
    }
  }

  @Test
  void groupsLargerThanTheSpoolsBlockAreJoinedAndHalved() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("left.csv", "k,times\na,1\na,2\n");
    bench.write(
        "right.csv",
        IntStream.rangeClosed(1, 300_000)
            .mapToObj(n -> "a," + n + ",some more text\n")
            .collect(joining("", "k,n,text\n", "")));
    bench.write(
        "spec.yaml",
        """
        jobs:
          - {use: join, inputs: [{input: left.csv}, {input: right.csv}], with: {on: k}, reducers: 1}
          - {use: aggregate, with: {values: 'count(*), median(n * times), count(distinct n), max(text)'}}
        """);

    bench.pipeline("spec.yaml").run();

    assertThat(rows()).containsExactly("600000,200000.5,300000,some more text");
  }

  @Test
  void takesTheRecordsOfAnyJobAsKeyAndValue() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write(
        "spec.yaml", "jobs: [{use: word-count}, {use: sort, with: {order: value desc, limit: 2}}]");

    bench.pipeline("spec.yaml").input(bench.write("in.txt", "b a c a b a")).run();

    assertThat(bench.output()).containsExactly("key,value", "a,3", "b,2");
  }

  @Test
  void refusesToRetypeTheColumnOfAnotherJob() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write(
        "spec.yaml", "jobs: [{use: word-count}, {use: sort, with: {types: 'key: number'}}]");

    assertThatThrownBy(bench.pipeline("spec.yaml").input(bench.write("in.txt", "9 10"))::run)
        .hasMessageContaining("cast(key as number)");
  }

  @Test
  void readsSeveralInputsAsOneTableIfTheyAgree() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("a.csv", "k,v\nx,1\ny,2\n");
    bench.write("b.log", "x took 5\n");
    String spec =
        "jobs: [{use: aggregate, with: {by: k, values: max(v)}, inputs: [{input: a.csv}, {input: b.log, with: {pattern: '%s'}}]}]";

    bench.pipeline(bench.write("spec.yaml", spec.formatted("(?<k>.) took (?<v>.)"))).run();

    assertThat(rows()).containsExactly("x,5", "y,2");
    assertThatThrownBy(
            () ->
                bench
                    .pipeline(bench.write("spec.yaml", spec.formatted("(?<k>.) (?<v>.*)")))
                    .overwrite()
                    .run())
        .hasMessageContaining("all inputs must give the same columns");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "aggregate, with: {values: avg(x)}, inputs: [{input: a.csv}, {input: floats.csv}]; the argument of avg (float)",
        "aggregate, with: {values: sum(x) as s}, inputs: [{input: a.csv}, {input: a.csv, with: {values: 2 * sum(x) as s}}]; belong in the job",
        "sort, with: {order: x}, inputs: [{input: a.csv}, {input: a.csv, with: {order: x desc}}]; belong in the job",
        "sort, with: {order: x}, input: a.csv, reducers: 0; be 0",
        "aggregate, with: {by: k, having: count(*) > 1}, input: a.csv, reducer: write-rows; yours gets every group",
        "join, with: {on: k}, inputs: [{input: a.csv}, {input: a.csv}], reducer: first-rows; be replaced",
        "join, with: {on: k}, inputs: [{input: a.csv}, {input: a.csv}], reducers: 0; be 0"
      })
  void refusesWhatItsReducersWouldGetWrong(String job, String refusal) throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("a.csv", "k,x\na,1\na,3\n");
    bench.write("floats.csv", "k,x\na,1e1\n");
    String spec = bench.write("spec.yaml", "jobs: [{use: " + job + "}]");

    assertThatThrownBy(() -> bench.pipeline(spec).run()).hasMessageContaining(refusal);
  }

  @Test
  void joinsAnotherJobsRowsWithASmallFileInItsEncoding() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("left.csv", "k,x\na,1\n");
    bench.write("right.csv", "k,place\na,café\n".getBytes(ISO_8859_1));
    bench.write(
        "spec.yaml",
        """
        jobs:
          - {name: left, use: select, input: left.csv}
          - {use: join, inputs: [{from: left}, {input: right.csv}], with: {on: k}}
        """);

    bench.pipeline("spec.yaml").encoding(ISO_8859_1).run();

    assertThat(rows()).containsExactly("a,1,café");
  }

  @Test
  void doesNotHoldSparseRowsOfManyColumns() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("left.csv", "k,x\n1,a\n");
    bench.write(
        "right.jsonl",
        IntStream.range(0, 60_000)
            .mapToObj(n -> "{\"k\":" + n + ",\"f" + n % 900 + "\":1}\n")
            .collect(joining()));
    bench.write(
        "spec.yaml",
        "jobs: [{use: join, inputs: [{input: left.csv}, {input: right.jsonl}], with: {on: k, kind: left}}]");

    Plan plan = bench.pipeline("spec.yaml").plan(Planner.Purpose.RUN);

    assertThat(plan.jobs().get(0).conf().getNumReduceTasks()).isPositive();
  }

  @Test
  void anInnerJoinHoldsItsFirstInputIfOnlyThatCanBeHeld() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("left.csv", "k,x\n1,a\n1.0,b\n,c\n3,d\n");
    bench.write("right.csv", "y,k\np,1\nq,2\nr,\ns,1\n");
    bench.write(
        "spec.yaml",
        """
        jobs:
          - {name: right, use: select, input: right.csv}
          - {use: join, inputs: [{input: left.csv}, {from: right}], with: {on: k}}
        """);

    Plan plan = bench.pipeline("spec.yaml").plan(Planner.Purpose.RUN);
    bench.pipeline("spec.yaml").run();

    assertThat(plan.jobs().get(1).conf().getNumReduceTasks()).isZero();
    assertThat(rows()).containsExactlyInAnyOrder("1,a,p", "1,b,p", "1,a,s", "1,b,s");
  }

  @Test
  void typesAnyNumberOfColumnsOfAHeaderAloneInAnyInput() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("none.csv", "a,b,c,d,e,f,g,h\n");
    bench.write("one.csv", "a,b,c,d,e,f,g,h\nx,y,2026-01-31,7,true,2,3,1e1\n");
    String spec =
        "jobs: [{use: aggregate, with: {by: 'upper(a), b, year(c), d', where: e, values: 'sum(f * g), avg(h)'}, inputs: [%s]}]";

    bench
        .pipeline(bench.write("spec.yaml", spec.formatted("{input: none.csv}")))
        .allowEmpty()
        .run();
    assertThat(rows()).isEmpty();

    bench
        .pipeline(bench.write("spec.yaml", spec.formatted("{input: one.csv}, {input: none.csv}")))
        .overwrite()
        .run();
    assertThat(rows()).containsExactly("X,y,2026,7,6,10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{use: select}",
        "{use: select, with: {columns: 'k, n as m'}}, {use: select, with: {columns: 'k, m as n'}}",
        "{use: sort, with: {order: n}}",
        "{use: aggregate, with: {by: k, values: 'max(n) as n'}}",
        "{use: join, inputs: [{input: in.csv}, {input: in.csv}], with: {on: k}}"
      })
  void aColumnWithNoValueTakesItsTypeFromALaterJob(String before) throws Exception {
    Workbench bench = new Workbench(folder);
    String spec =
        bench.write(
            "spec.yaml",
            "{input: in.csv, jobs: [%s, {use: aggregate, with: {by: k, values: 'sum(n), count(n)'}}]}"
                .formatted(before));

    bench.write("in.csv", "k,n\n");
    bench.pipeline(spec).allowEmpty().run();
    assertThat(rows()).isEmpty();

    bench.write("in.csv", "k,n\na,NA\nb,\n");
    bench.pipeline(spec).overwrite().run();
    assertThat(rows()).containsExactly("a,,0", "b,,0");
  }

  @Test
  void aColumnWithNoValueTakesItsTypeFromAJobBesideIt() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("none.csv", "k,n\n");
    bench.write("one.csv", "k,n\na,1.50\n");
    bench.write(
        "spec.yaml",
        """
        jobs:
          - {name: none, use: select, input: none.csv}
          - {name: one, use: select, input: one.csv}
          - {use: aggregate, from: [none, one], with: {by: k, values: sum(n)}}
        """);

    bench.pipeline("spec.yaml").run();

    assertThat(rows()).containsExactly("a,1.5");
  }

  @Test
  void aJoinTakesNoNameThatTheSecondInputHas() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("left.csv", "k,x\n1,5\n");
    bench.write("right.csv", "k,x,x_2\n1,6,7\n");
    bench.write(
        "spec.yaml",
        "jobs: [{use: join, inputs: [{input: left.csv}, {input: right.csv}], with: {on: k}}]");

    bench.pipeline("spec.yaml").run();

    assertThat(bench.output()).contains("k,x,x_2_2,x_2", "1,5,6,7");
  }

  @Test
  void stockHadoopReadsACellOfSeveralLinesToo() throws Exception {
    Workbench bench = new Workbench(folder);
    bench
        .pipeline("select")
        .input(bench.write("in.csv", "k,note\r\n1,\"a\r\n\r\nb\"\r\n2,c\r\n"))
        .param("columns", "k, length(note) as n")
        .set("mrspec.stock", "true")
        .set("mapreduce.input.fileinputformat.split.maxsize", "12")
        .run();

    assertThat(rows()).containsExactly("1,4", "2,1");
  }

  @Test
  void aJoinKnowsANameInAnySpelling() throws Exception {
    Workbench bench = new Workbench(folder);
    bench
        .pipeline("join")
        .input(bench.write("left.csv", "k,caf\u00e9\n1,5\n"))
        .input(bench.write("right.csv", "k,cafe\u0301\n1,6\n"))
        .param("on", "k")
        .run();

    assertThat(bench.output()).contains("k,caf\u00e9,cafe\u0301_2", "1,5,6");
  }

  @Test
  void findsTheTypeOfARareColumnThatOnlyALaterJobNames() throws Exception {
    Workbench bench = new Workbench(folder);
    Map<Integer, String> refunds = Map.of(1000, "9", 1200, "100");
    String input =
        IntStream.range(0, 50_000)
            .mapToObj(n -> n + ",some words to fill a line," + refunds.getOrDefault(n, "") + "\n")
            .collect(joining("", "id,note,refund\n", ""));
    bench.write(
        "spec.yaml", "jobs: [{use: select}, {use: aggregate, with: {values: max(refund)}}]");

    bench.pipeline("spec.yaml").input(bench.write("in.csv", input)).run();

    assertThat(rows()).containsExactly("100");
  }

  @Test
  void aFieldThatTheSampleLackedIsNotLostUnderAStarWithExclusions() throws Exception {
    Workbench bench = new Workbench(folder);
    String input =
        IntStream.range(0, 50_000)
            .mapToObj(
                n ->
                    "{\"id\":"
                        + n
                        + ",\"pad\":\"some words\""
                        + (n == 1000 ? ",\"rare\":1}\n" : "}\n"))
            .collect(joining());
    Pipeline pipeline =
        bench
            .pipeline("select")
            .input(bench.write("in.jsonl", input))
            .param("columns", "* exclude (pad)");

    assertThatThrownBy(pipeline::run).hasMessageContainingAll("rare", "types");
  }

  private List<String> run(String name, Map<String, String> params) throws Exception {
    Workbench bench = new Workbench(folder);
    Pipeline pipeline =
        bench.pipeline(name).input(bench.write("in.csv", ORDERS)).set("mapreduce.job.reduces", "3");
    params.forEach(pipeline::param);
    pipeline.run();
    return rows();
  }

  private List<String> rows() throws IOException {
    return new Workbench(folder).parts().stream().flatMap(lines -> lines.stream().skip(1)).toList();
  }
}
