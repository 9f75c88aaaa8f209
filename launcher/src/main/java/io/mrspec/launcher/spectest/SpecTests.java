package io.mrspec.launcher.spectest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecTest;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.SpecLibrary;
import io.mrspec.launcher.report.RunListener;
import io.mrspec.launcher.run.PipelineRun;
import io.mrspec.launcher.run.RunFailedException;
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
import java.util.stream.Stream;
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
    Path input = Files.write(folder.resolve("input.txt"), test.input());
    Path output = folder.resolve("out");
    Plan plan = Planner.plan(requestFor(test, input, output), Planner.Purpose.RUN);
    Laws.requireKnown(plan.spec());
    try {
      warnings.addAll(
          PipelineRun.run(plan, RunListener.SILENT, (planned, run, fs, result) -> "").warnings());
    } catch (RunFailedException e) {
      return Optional.of(String.valueOf(e.getMessage()).replace(folder + File.separator, ""));
    }
    List<String> actual = published(plan, output);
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
        List.of(input.toString()),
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

  /** The lines of every published job's {@code part-*} files, in the order of the spec. */
  private static List<String> published(Plan plan, Path output) throws IOException {
    List<String> lines = new ArrayList<>();
    for (JobEntry job : plan.spec().jobs()) {
      Optional<Path> folder =
          plan.publishedAs(plan.job(job.name())).map(output::resolve).filter(Files::isDirectory);
      try (Stream<Path> files = folder.isPresent() ? Files.list(folder.get()) : Stream.empty()) {
        for (Path file :
            files
                .filter(
                    each ->
                        each.getFileName().toString().startsWith("part-")
                            && Files.isRegularFile(each))
                .sorted()
                .toList()) {
          lines.addAll(new String(Files.readAllBytes(file), UTF_8).lines().toList());
        }
      }
    }
    return lines;
  }
}
