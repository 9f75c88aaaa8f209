package io.mrspec.launcher.cli;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.spectest.TestReport;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "test",
    description = "Run the spec's own tests in this process, and show a diff where one fails.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  mrspec test word-count",
      "  mrspec test my.yaml --jars target/classes"
    })
final class TestCommand implements Callable<Integer> {
  @Mixin PipelineOptions options;

  private final Commands commands;

  TestCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (!options.inputs.isEmpty()) {
      throw new SpecException("test takes no -i: each of the spec's 'tests' has its own 'input'");
    }
    TestReport report = options.pipeline(commands).under(commands.watch()).test();
    commands.warn(report.warnings());
    if (!options.common.quiet || !report.passed()) {
      commands.out().println(report);
    }
    return report.passed() ? 0 : Commands.FAILED;
  }
}
