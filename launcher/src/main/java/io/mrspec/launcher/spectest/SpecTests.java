package io.mrspec.launcher.spectest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.SpecTest;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.SpecLibrary;
import io.mrspec.launcher.run.PipelineRun;
import io.mrspec.launcher.run.Pipes;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.run.RunListener;
import io.mrspec.launcher.run.RunRecord;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.trial.check.Laws;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Gives each test's lines to the pipeline as its input, and compares what it publishes. */
public final class SpecTests {
  private final Request request;
  private final Set<String> warnings = new LinkedHashSet<>();

  private final RunRecord record;

  private SpecTests(Request request, RunRecord record) {
    this.record = record;
    this.request = request;
  }

  /** The request's input, output, encoding and cluster play no part. A test's parameters win. */
  public static TestReport run(Request request, RunRecord record)
      throws IOException, InterruptedException {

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
    SpecTests runner = new SpecTests(request, record);
    List<TestResult> results = new ArrayList<>();
    try (Scratch scratch = Scratch.create()) {
      for (SpecTest test : tests) {
        results.add(
            new TestResult(
                test.name(),
                test.at(),
                runner
                    .failure(test, scratch.newFolder().toPath())
                    .map(why -> record.secrets().maskValues(why))));
      }
    }
    return new TestReport(results, List.copyOf(runner.warnings));
  }

  private Optional<String> failure(SpecTest test, Path folder)
      throws IOException, InterruptedException {
    TestFiles files = new TestFiles(test, folder);
    Path output = folder.resolve("out");
    Plan plan;
    try {
      plan = plan(test, files, output);
    } catch (SpecException e) {
      return Optional.of(files.lack().orElseThrow(() -> e));
    }
    if (files.surplus().isPresent()) {
      return files.surplus();
    }
    Laws.requireKnown(plan.spec());
    try {
      warnings.addAll(
          PipelineRun.run(
                  plan,
                  RunListener.SILENT,
                  (planned, run, secrets, fs, result) -> "",
                  record,
                  Pipes.ofSystem())
              .warnings());
    } catch (RunFailedException e) {
      return Optional.of(String.valueOf(e.getMessage()).replace(folder + File.separator, ""));
    }
    List<String> actual = Published.lines(plan, output, test.output());
    return actual.equals(test.output())
        ? Optional.empty()
        : Optional.of(Diff.of(test.output(), actual));
  }

  /** A test with only {@code files} leaves the input to the spec, if that names one. */
  private Plan plan(SpecTest test, TestFiles files, Path output) throws IOException {
    if (test.input().isEmpty() && !test.files().isEmpty()) {
      try {
        return plan(requestFor(test, List.of(), output), files);
      } catch (SpecException e) {
        if (!files.readsOwnInput()) {
          throw e;
        }
      }
    }
    return plan(requestFor(test, List.of(files.saveInput()), output), files);
  }

  private Plan plan(Request own, TestFiles files) throws IOException {
    return Planner.plan(
        own,
        Planner.Purpose.RUN,
        files,
        spec -> {
          record.read(spec, own);
          files.read(spec);
        });
  }

  private Request requestFor(SpecTest test, List<String> inputs, Path output) {
    Map<String, String> params = new LinkedHashMap<>(request.params());
    params.putAll(test.params());
    Map<String, String> settings = new LinkedHashMap<>(request.settings());
    settings.put(FileOutputFormat.COMPRESS, "false");
    return new Request(
        request.pipeline(),
        inputs,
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
}
