package io.mrspec.launcher.cli;

import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecTest;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs every bundled pipeline's first test once, so that Java can list the classes to archive. */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Logging.configure(false);
    Warmup.start();
    File folder = new File("").getAbsoluteFile();
    // Nobody has asked for a plugin's code to be run, and it may do anything.
    var noClasses = Files.createDirectories(new File(folder, "no-classes").toPath());
    System.setProperty(UserCode.PLUGINS, noClasses.toString());
    Catalogue catalogue = new Catalogue(new UserCode(List.of(), folder));
    for (String name : catalogue.pipelineNames()) {
      for (SpecTest test :
          catalogue.pipeline(name).orElseThrow().tests(new Problems()).stream().limit(1).toList()) {
        Files.write(new File(folder, "input.txt").toPath(), test.input());
        List<String> command =
            new ArrayList<>(
                List.of(
                    "run",
                    name,
                    "-i",
                    "input.txt",
                    "-o",
                    "out",
                    "--overwrite",
                    "--local",
                    "-D",
                    "mapreduce.job.reduces=4"));
        test.params().forEach((key, value) -> Collections.addAll(command, "-p", key + "=" + value));
        new Commands().execute(command.toArray(String[]::new));
      }
    }
    Files.writeString(new File(folder, "rows.csv").toPath(), "k,v,at\na,1.5,2026-01-31 08:05\n");
    new Commands().execute("run", "select", "-i", "rows.csv", "-o", "rows.parquet", "--local");
    new Commands().execute("run", "select", "-i", "rows.parquet", "-o", "rows.jsonl", "--local");
    new Commands().execute("run", "select", "-i", "rows.jsonl", "-o", "again.csv", "--local");
    Files.writeString(
        new File(folder, "rows.yaml").toPath(),
        """
        jobs:
          - {use: join, inputs: [{input: rows.csv}, {input: rows.csv}], with: {on: k}}
          - {name: large, use: join, inputs: [{from: join}, {input: rows.jsonl}], with: {on: k}}
          - {use: aggregate, with: {by: k, values: 'avg(v * 2), min(v), stddev(v)', where: v < 2}}
        """);
    new Commands().execute("run", "rows.yaml", "-o", "rows.tsv", "--local");
    Files.writeString(
        new File(folder, "spec.json").toPath(), "{\"jobs\": [{\"reducers\": \"auto\"}]}");
    new Commands()
        .execute(
            "run",
            "spec.json",
            "-i",
            "spec.json",
            "-o",
            "out",
            "--overwrite",
            "--local",
            "--jars",
            "no-classes");
    Main.main(new String[] {"--help"});
  }
}
