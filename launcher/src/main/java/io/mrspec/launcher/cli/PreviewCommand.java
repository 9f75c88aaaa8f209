package io.mrspec.launcher.cli;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.run.Pipes;
import io.mrspec.launcher.trial.preview.Preview;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "preview",
    description = "Show a few records at each stage of each job. Writes nothing.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  mrspec preview word-initials -i README.md",
      "  mrspec preview my.yaml --jars my.jar -i logs/ --rows 30"
    })
final class PreviewCommand implements Callable<Integer> {
  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "How many rows to show of each stage. Default: 10.")
  int rows = 10;

  @Mixin PipelineOptions options;

  private final Commands commands;

  PreviewCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rows < 1) {
      throw new SpecException("--rows must be 1 or more");
    }
    Preview.Page shown;
    try (Pipes pipes = commands.pipes()) {
      Plan plan =
          options.pipeline(commands).under(commands.watch()).plan(Planner.Purpose.CHECK, pipes);
      commands.warn(plan.warnings());
      shown = Preview.of(plan, rows);
    }
    shown.lines().forEach(commands.out()::println);
    shown.failures().forEach(commands::error);
    return shown.failures().isEmpty() ? 0 : Commands.FAILED;
  }
}
