package io.mrspec.launcher.cli;

import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "classpath",
    description = "Print the class path to compile your own classes against.",
    footer = {"", "Example:", "  javac -cp \"$(mrspec classpath)\" -d classes MyMapper.java"})
final class ClasspathCommand implements Runnable {
  @Mixin CommonOptions common;

  private final Commands commands;

  ClasspathCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public void run() {
    File launcher = UserCode.locationOf(Commands.class);
    File[] installed =
        launcher.getParentFile().getName().equals("lib")
            ? launcher.getParentFile().listFiles((folder, name) -> name.endsWith(".jar"))
            : null;
    List<String> entries = new ArrayList<>();
    new UserCode(common.jars, commands.workingFolder())
        .classPath()
        .forEach(file -> entries.add(file.getPath()));
    if (installed == null) {
      entries.add(System.getProperty("java.class.path"));
    } else {
      Arrays.stream(installed).sorted().forEach(jar -> entries.add(jar.getPath()));
    }
    commands.out().println(String.join(File.pathSeparator, entries));
  }
}
