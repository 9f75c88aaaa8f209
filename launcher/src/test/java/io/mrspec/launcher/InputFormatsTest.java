package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The readers of rows, as a spec meets them. */
final class InputFormatsTest {
  private static final String SALES =
      """
      jobs:
        - input-format: {use: rows, columns: [product, units]}
          mapper: fixtures.rows.Sales
          reducer: org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer
      """;

  @TempDir Path folder;

  @Test
  void aPlainMapperTakesRowsOfAnyFormatInAnySplits() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("spec.yaml", SALES);
    bench.write("in/a.csv", "Units;Product;n\n" + "1;tea;1\n".repeat(900) + "2;\"jam\";TBD\n");
    bench.write("in/more/b.json", "[{\"product\": \"tea\",\n \"units\": 5}]");

    bench
        .pipeline("spec.yaml")
        .input("in")
        .set("mapreduce.input.fileinputformat.split.maxsize", "2000")
        .run();

    assertThat(bench.output()).containsExactlyInAnyOrder("jam\t2", "tea\t905");
  }

  @Test
  void itsBadCellsAndUnknownColumnsAreNamed() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("spec.yaml", SALES);
    bench.write("a.csv", "product,units\ntea,1\njam,TBD\ntea,2\n");
    bench.write("b.csv", "product,count\ntea,1\n");

    assertThatThrownBy(() -> bench.pipeline("spec.yaml").input("a.csv").run())
        .hasMessageContaining("a.csv:3: units 'TBD'");
    assertThatThrownBy(() -> bench.pipeline("spec.yaml").input("b.csv").run())
        .hasMessageContainingAll("spec.yaml:2", "'units'", "'count'");
    bench.pipeline("spec.yaml").input("a.csv").maxBadRecords(1).run();
    assertThat(bench.output()).containsExactly("tea\t3");
  }

  @Test
  void eachFormatIsAlsoReadThroughHadoopsOwnLines() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("in/a.csv", "v\n" + "1\n".repeat(300));
    bench.write("in/b.jsonl", "{\"v\":1000}\n".repeat(100));
    bench.write("in/c.json", "[\n" + "{\"v\":1000000},\n".repeat(99) + "{}]");

    bench
        .pipeline("aggregate")
        .input("in")
        .param("values", "sum(v) as v")
        .set("mrspec.stock-stages", "reading")
        .set("mapreduce.input.fileinputformat.split.maxsize", "500")
        .run();

    assertThat(bench.output()).containsExactly("v", "99100300");
  }

  @Test
  void typesMayBeAMapping() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("spec.yaml", "jobs: [{use: select, with: {types: {day: date, n: number}}}]");

    bench.pipeline("spec.yaml").input(bench.write("a.csv", "day,n\n20260131,007\n")).run();

    assertThat(bench.output()).containsExactly("day,n", "2026-01-31,7");
  }

  @Test
  void aHeaderAloneHasTheTypesThatTheJobNeeds() throws Exception {
    Workbench bench = new Workbench(folder);

    bench
        .pipeline("aggregate")
        .input(bench.write("a.csv", "city,day,amount\n"))
        .param(
            "values", "count(*) as n, sum(amount) as s, max(upper(city)) as c, min(year(day)) as y")
        .run();

    assertThat(bench.output()).containsExactly("n,s,c,y", "0,,,");
  }

  @Test
  void anAliasDoesNotMakeARecordTheHeader() throws Exception {
    Workbench bench = new Workbench(folder);
    String input = bench.write("a.csv", "n,1\nb,2\n");

    assertThatThrownBy(
            () -> bench.pipeline("aggregate").input(input).param("values", "count(*) as n").run())
        .hasMessageContaining("header=first");
  }
}
