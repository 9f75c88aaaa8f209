package io.mrspec.launcher.cli;

import io.mrspec.launcher.check.CheckResult;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description = "Check a pipeline, and try its classes on a sample of the input. Runs no job.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  mrspec check my.yaml --jars my.jar",
      "  mrspec check my.yaml --jars my.jar -i logs/"
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin PipelineOptions options;

  private final Commands commands;

  CheckCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public Integer call() throws InterruptedException {
    CheckResult result = options.pipeline(commands).under(commands.watch()).check();
    commands.warn(result.warnings());
    result.requirePassed();
    if (!options.common.quiet) {
      result.notes().forEach(commands.out()::println);
      commands.out().println(result.summary());
    }
    return 0;
  }
}
