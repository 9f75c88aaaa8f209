package io.mrspec.launcher.cli;

import io.mrspec.core.plugin.Plugin;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecTest;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.ClassNames;
import io.mrspec.launcher.plan.UserCode;
import io.mrspec.rehearsal.LineCount;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.IOUtils;

/**
 * Makes each common kind of run once, in the current folder, so that Java can list the classes and
 * lambdas to archive. A class that is missing there takes ten times as long to load.
 */
public final class Rehearsal {
  private static final String TABLE_JOBS =
      """
      {"jobs": [
        {"name": "join", "use": "join", "inputs": [{"input": "rows.csv"}, {"input": "rows.csv"}],
         "with": {"on": "k"}},
        {"name": "large", "use": "join", "inputs": [{"from": "join"}, {"input": "rows.jsonl"}],
         "with": {"on": "k"}},
        {"use": "sort", "with": {"per": "k", "order": "v desc", "limit": "2"}},
        {"use": "aggregate", "reducers": 2, "with": {"by": "k",
         "values": "avg(v * (2 - v)), min(v + 1), stddev(v), median(v), count(distinct at)",
         "where": "v <= 2 and at > date '2000-01-01' and k <> 'x'"}}]}
      """;

  private static final String OWN_JOB =
      """
      jobs: [{mapper: %1$s$Lines, combiner: %1$s$Sum, reducer: %1$s$Sum, reducers: auto}]
      """
          .formatted(LineCount.class.getName());

  private Rehearsal() {}

  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Logging.configure(false);
    Warmup.start();
    // Nobody has asked for a plugin's code to be run, and it may do anything.
    System.setProperty(UserCode.PLUGINS, Files.createDirectories(Path.of("no-plugins")).toString());
    bundledPipelines();
    tableJobs();
    ownClasses();
    loadTheRest();
    Main.main(new String[] {"--help"});
  }

  private static void bundledPipelines() throws IOException {
    Catalogue catalogue = new Catalogue(new UserCode(List.of(), new File("").getAbsoluteFile()));
    for (String name : catalogue.pipelineNames()) {
      for (SpecTest test :
          catalogue.pipeline(name).orElseThrow().tests(new Problems()).stream().limit(1).toList()) {
        Files.write(Path.of("input.txt"), test.input());
        List<String> words = new ArrayList<>(List.of("-D", "mapreduce.job.reduces=4"));
        test.params().forEach((key, value) -> Collections.addAll(words, "-p", key + "=" + value));
        run(name + " -i input.txt -o out", words.toArray(String[]::new));
      }
    }
  }

  private static void tableJobs() throws IOException {
    Files.writeString(
        Path.of("rows.csv"), "k,v,at\na,1.5,2026-01-31 08:05\n\"b,\",1,2026-02-01 09:00\n");
    run("select -i rows.csv -o rows.parquet");
    run("select -i rows.parquet -o rows.jsonl");
    run("select -i rows.jsonl -o again.csv");
    Files.writeString(Path.of("rows.json"), TABLE_JOBS);
    run("rows.json -o rows.tsv");
  }

  private static void ownClasses() throws IOException {
    Files.writeString(Path.of("lines.txt"), "a\nbb\na\nccc\na\n");
    Files.writeString(Path.of("own.yaml"), OWN_JOB);
    String jar = "own.jar";
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(Path.of(jar)))) {
      for (Class<?> type : LineCount.class.getNestMembers()) {
        String file = type.getName().replace('.', '/') + ".class";
        out.putNextEntry(new ZipEntry(file));
        out.write(IOUtils.resourceToByteArray("/" + file));
      }
    }
    run("own.yaml -i lines.txt -o out -D mapreduce.job.reduces=2", "--jars", jar);
    new Commands().execute("jar", "--local", jar, LineCount.class.getName(), "lines.txt", "counts");
  }

  /** Few rows take few of the paths that many do. */
  private static void loadTheRest() throws ClassNotFoundException {
    for (Class<?> ofJar : List.of(Plugin.class, Rehearsal.class)) {
      for (String name : ClassNames.in(UserCode.locationOf(ofJar))) {
        // Those need JUnit and the mini cluster.
        if (!name.contains(".testing.")) {
          Class.forName(name, false, ofJar.getClassLoader());
        }
      }
    }
  }

  private static void run(String words, String... more) {
    List<String> command = new ArrayList<>(List.of("run", "--local", "--overwrite"));
    Collections.addAll(command, words.split(" ", -1));
    Collections.addAll(command, more);
    new Commands().execute(command.toArray(String[]::new));
  }
}
