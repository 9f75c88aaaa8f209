package io.mrspec.launcher.cli.scaffold;

import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Pieces of commands that the user can paste into a shell. */
public final class ShellCommands {
  private static final String PROGRAM = "mrspec";

  private ShellCommands() {}

  /** Changes to a folder, whatever its name. */
  public static String changeTo(String folder) {
    return "cd " + quote(folder.startsWith("-") || folder.startsWith("+") ? "./" + folder : folder);
  }

  /** What starts mrspec from any folder: its name if it is on the path, and else its script. */
  public static String launcher() {
    for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      File script = new File(folder, PROGRAM);
      if (script.isAbsolute() && script.isFile() && script.canExecute()) {
        return PROGRAM;
      }
    }
    return script(UserCode.locationOf(ShellCommands.class).toPath())
        .map(path -> quote(path.toString()))
        .orElse(PROGRAM);
  }

  /** The script of the checkout that built this jar, or else that of its package. */
  private static Optional<Path> script(Path jar) {
    for (Path above = jar; above != null; above = above.getParent()) {
      if (above.endsWith("launcher") && Files.isRegularFile(above.resolveSibling(PROGRAM))) {
        return Optional.of(above.resolveSibling(PROGRAM));
      }
    }
    return Optional.of(jar.resolveSibling("../bin/" + PROGRAM).normalize())
        .filter(Files::isRegularFile);
  }

  private static String quote(String word) {
    return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
