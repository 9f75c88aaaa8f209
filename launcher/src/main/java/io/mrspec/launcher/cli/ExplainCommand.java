package io.mrspec.launcher.cli;

import io.mrspec.launcher.cli.explain.PlanFormat;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.StandIns;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description = "Show the plan: each job's classes, types, reducers, settings and fast paths.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  mrspec explain word-initials",
      "  mrspec explain my.yaml --jars my.jar --format mermaid"
    })
final class ExplainCommand implements Runnable {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, json or mermaid. Default: text.")
  PlanFormat format = PlanFormat.TEXT;

  @Mixin PipelineOptions options;

  private final Commands commands;

  ExplainCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public void run() {
    Plan plan =
        options
            .pipeline(commands)
            .under(commands.watch())
            .plan(Planner.Purpose.EXPLAIN, StandIns.NONE);
    commands.warn(plan.warnings());
    (format == PlanFormat.JSON ? commands.json() : commands.out()).println(format.show(plan));
  }
}
