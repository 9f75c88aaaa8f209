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
    description = "Write a Maven project with a plugin, a spec and tests.",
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
    NewProject project = write();
    if (!common.quiet) {
      PrintWriter out = commands.out();
      out.println("The project is written. To build, test and run it:");
      out.println("  " + ShellCommands.changeTo(folder.isEmpty() ? "." : folder));
      out.println("  mvn verify");
      out.println("  " + ShellCommands.launcher() + " " + project.runArguments());
    }
  }

  private NewProject write() {
    try {
      NewProject project = new NewProject(commands.workingFolder().toPath().resolve(folder));
      project.write();
      return project;
    } catch (IOException | InvalidPathException e) {
      throw new SpecException("can't write a project in '" + folder + "': " + e);
    }
  }
}
