package io.mrspec.launcher.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a script that completes commands in bash and zsh.",
    footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(mrspec completion)"})
final class CompletionCommand implements Runnable {
  @Spec CommandSpec spec;

  @Mixin CommonOptions common;

  private final Commands commands;

  CompletionCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public void run() {
    // The script quotes names loosely, so one that a shell would expand stays out of it.
    List<String> pipelines =
        common.catalogue(commands.workingFolder()).pipelineNames().stream()
            .filter(name -> name.matches("[\\w.-]+"))
            .toList();
    CommandLine root = spec.root().commandLine();

    root.getSubcommands().values().forEach(command -> offer(pipelines, command.getCommandSpec()));
    String script = AutoComplete.bash(root.getCommandName(), root);
    // Paths may be URIs or globs, so they are strings, for which picocli turns file names off.
    commands.out().print(script.replace("compopt +o default", "compopt -o default"));
  }

  private static void offer(List<String> pipelines, CommandSpec command) {
    for (PositionalParamSpec parameter : List.copyOf(command.positionalParameters())) {
      if (parameter.paramLabel().equals("PIPELINE")) {
        command.remove(parameter);
        command.addPositional(parameter.toBuilder().completionCandidates(pipelines).build());
      }
    }
  }
}
