package io.mrspec.launcher.cli;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.cli.scaffold.NewProject;
import io.mrspec.launcher.cli.scaffold.ShellCommands;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "new",
    description = "Write a plugin to start from, with a spec and tests.",
    footer = {"", "Example:", "  mrspec new my-plugin"})
final class NewCommand implements Runnable {
  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  String folder;

  @Mixin CommonOptions common;

  private final Commands commands;

  NewCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public void run() {
    write();
    if (!common.quiet) {
      PrintWriter out = commands.out();
      out.println("The project is written. To run and test it, with no build:");
      out.println("  " + ShellCommands.changeTo(folder.isEmpty() ? "." : folder));
      out.println("  " + ShellCommands.launcher() + " " + NewProject.RUN_ARGUMENTS);
      out.println("  " + ShellCommands.launcher() + " test pipeline.yaml");
      out.println("Edit src/main/java/example/RequestMapper.java, and run it again.");
      out.println("Its README.md says how to build a jar with Maven.");
    }
  }

  private void write() {
    try {
      new NewProject(commands.workingFolder().toPath().resolve(folder)).write();
    } catch (IOException | InvalidPathException e) {
      throw new SpecException("can't write a project in '" + folder + "': " + e);
    }
  }
}
