package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A table pipeline on trips, with its parameters in YAML. */
@SuppressWarnings("ImmutableEnumChecker") // the lists are
enum TableJob implements Contest {
  FEW_GROUPS(
      "aggregate",
      "by: city, values: 'count(*) as n, avg(fare) as mean, max(km) as longest'",
      Table.TRIPS),
  BY_MONTH(
      "aggregate",
      "by: \"strftime(started, '%Y-%m') as month, payment\", values: sum(fare + tip) as paid",
      Table.TRIPS),
  MANY_GROUPS(
      "aggregate", "by: driver, values: 'sum(km) as km, min(started) as since'", Table.TRIPS),
  MEDIAN("aggregate", "by: city, values: median(fare) as middle", Table.TRIPS),
  DISTINCT("aggregate", "by: city, values: count(distinct driver) as drivers", Table.TRIPS),
  TOP_3("sort", "per: driver, order: fare desc, limit: 3, columns: 'driver, fare'", Table.TRIPS),
  SORT_ALL("sort", "order: fare desc, columns: 'trip, city, fare'", Table.TRIPS),
  FILTER(
      "select",
      "where: \"remark like '%late%' and km > 20\", columns: 'trip, started, fare + tip as paid'",
      Table.TRIPS),
  JOIN_SMALL("join", "on: driver, columns: 'trip, name, fare'", Table.TRIPS, Table.DRIVERS),
  JOIN_LARGE("join", "on: trip, columns: 'trip, card, fare'", Table.TRIPS, Table.RECEIPTS),
  ACCESS_LOG(
      "aggregate",
      "pattern: access-log, by: 'method, url', values: 'count(*) as n, sum(bytes) as bytes'",
      Table.REQUESTS),
  JSON_LINES(
      "aggregate", "by: city, values: 'count(*) as n, sum(fare) as fares'", Table.TRIPS_AS_JSON),
  FEW_GROUPS_PARQUET(FEW_GROUPS.pipeline, FEW_GROUPS.parameters, Table.TRIPS_AS_PARQUET);

  /** The peers add floats. */
  private static final BigDecimal TOLERANCE = new BigDecimal("0.001");

  private final String pipeline;
  private final String parameters;
  private final List<Table> tables;

  TableJob(String pipeline, String parameters, Table... tables) {
    this.pipeline = pipeline;
    this.parameters = parameters;
    this.tables = List.of(tables);
  }

  @Override
  public List<File> inputs(Race race) throws IOException, InterruptedException {
    List<File> folders = new ArrayList<>();
    for (Table table : tables) {
      folders.add(table.folder(race));
    }
    return folders;
  }

  @Override
  public List<String> arguments(List<File> inputs, File result) throws IOException {
    String sources =
        inputs.stream()
            .map(input -> "{input: " + input.getName() + "}")
            .collect(Collectors.joining(", "));
    File spec = new File(inputs.get(0).getParentFile(), "job.yaml");
    Files.writeString(
        spec.toPath(),
        "jobs: [{use: %s, with: {%s}, inputs: [%s]}]".formatted(pipeline, parameters, sources));
    return List.of("run", spec.getPath(), "--local", "-o", result.getPath());
  }

  @Override
  public void requireSame(File ours, File theirs) throws IOException {
    if (pipeline.equals("join")) {
      Answers.requireSameInAnyOrder(ours, theirs);
    } else {
      Answers.requireSame(ours, theirs, TOLERANCE);
    }
  }
}
