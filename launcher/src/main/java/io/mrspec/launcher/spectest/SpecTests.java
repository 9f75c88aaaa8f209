package io.mrspec.launcher.spectest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecTest;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.SpecLibrary;
import io.mrspec.launcher.run.PipelineRun;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.run.RunListener;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.trial.check.Laws;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Gives each test's lines to the pipeline as its input, and compares what it publishes. */
public final class SpecTests {
  private final Request request;
  private final Set<String> warnings = new LinkedHashSet<>();

  private SpecTests(Request request) {
    this.request = request;
  }

  /** The request's input, output, encoding and cluster play no part. A test's parameters win. */
  public static TestReport run(Request request) throws IOException, InterruptedException {

    Problems problems = new Problems();
    List<SpecTest> tests =
        new SpecLibrary(request.jars(), request.workingFolder())
            .named(request.pipeline())
            .tests(problems);
    problems.throwIfAny();
    if (tests.isEmpty()) {
      // A misspelt 'tests' must not pass for having none.
      Planner.plan(request, Planner.Purpose.EXPLAIN);
    }
    SpecTests runner = new SpecTests(request);
    List<TestResult> results = new ArrayList<>();
    try (Scratch scratch = Scratch.create()) {
      for (SpecTest test : tests) {
        results.add(
            new TestResult(
                test.name(), test.at(), runner.failure(test, scratch.newFolder().toPath())));
      }
    }
    return new TestReport(results, List.copyOf(runner.warnings));
  }

  private Optional<String> failure(SpecTest test, Path folder)
      throws IOException, InterruptedException {
    Path input =
        Files.write(
            Files.createDirectory(folder.resolve("in")).resolve(test.inputName()), test.input());
    Path output = folder.resolve("out");
    Map<String, String> standIns = writeStandIns(test, folder);
    Plan plan = Planner.plan(requestFor(test, input, output), Planner.Purpose.RUN, standIns);
    for (Map.Entry<String, String> standIn : standIns.entrySet()) {
      if (!reads(plan, Path.of(standIn.getValue()))) {
        return Optional.of("no job has the input '" + standIn.getKey() + "' of 'stand-ins'");
      }
    }
    Laws.requireKnown(plan.spec());
    try {
      warnings.addAll(
          PipelineRun.run(plan, RunListener.SILENT, (planned, run, fs, result) -> "").warnings());
    } catch (RunFailedException e) {
      return Optional.of(
          String.valueOf(e.getMessage())
              .replace(input.getParent() + File.separator, "")
              .replace(folder + File.separator, ""));
    }
    List<String> actual = Published.lines(plan, output, test.output());
    return actual.equals(test.output())
        ? Optional.empty()
        : Optional.of(Diff.of(test.output(), actual));
  }

  private Request requestFor(SpecTest test, Path input, Path output) {
    Map<String, String> params = new LinkedHashMap<>(request.params());
    params.putAll(test.params());
    Map<String, String> settings = new LinkedHashMap<>(request.settings());
    settings.put(FileOutputFormat.COMPRESS, "false");
    return new Request(
        request.pipeline(),
        test.input().isEmpty() && !test.standIns().isEmpty()
            ? List.of()
            : List.of(input.toString()),
        Optional.of(output.toString()),
        params,
        settings,
        Optional.empty(),
        request.jars(),
        UTF_8,
        request.maxBadRecords(),
        request.flags(),
        request.workingFolder());
  }

  /** Each is plain text, in a file whose name says only whether it is JSON. */
  private static Map<String, String> writeStandIns(SpecTest test, Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (String path : new TreeMap<>(test.standIns()).keySet()) {
      String suffix = path.matches("(?is).*\\.(jsonl?|ndjson)(\\.\\w+)?") ? ".json" : ".txt";
      Path file = folder.resolve("stand-in-" + (files.size() + 1) + suffix);
      files.put(path, Files.write(file, test.standIns().getOrDefault(path, List.of())).toString());
    }
    return files;
  }

  private static boolean reads(Plan plan, Path file) {
    return plan.jobs().stream()
        .flatMap(job -> job.sources().stream())
        .flatMap(source -> source.files().stream())
        .flatMap(files -> files.files().stream())
        .anyMatch(each -> each.getPath().getName().equals(file.getFileName().toString()));
  }
}
