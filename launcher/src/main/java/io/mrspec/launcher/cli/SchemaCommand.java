package io.mrspec.launcher.cli;

import io.mrspec.launcher.cli.schema.SpecSchema;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "schema",
    description = "Print the JSON Schema of a spec, with the installed parts, for editors.",
    footer = {"", "Example:", "  mrspec schema --jars my.jar > mrspec.schema.json"})
final class SchemaCommand implements Callable<Integer> {
  @Mixin CommonOptions common;

  private final Commands commands;

  SchemaCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public Integer call() throws IOException {
    commands.out().println(SpecSchema.of(common.catalogue(commands.workingFolder())));
    return 0;
  }
}
