package io.mrspec.launcher.cli.watch;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.run.output.OutputFolder;
import io.mrspec.launcher.run.output.ResultFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A local file that an option names for the run to write.
 *
 * @param typed as the user gave it
 */
public record WatchFile(String option, String typed, File workingFolder) {
  /** Where it leads, through links. A device's name stays, since it may lead to any open file. */
  File file() throws IOException {
    File file = workingFolder.toPath().resolve(typed).toFile();
    return isStream(file) ? file : file.getCanonicalFile();
  }

  /** Whether it can only be appended to, as {@code /dev/stderr} or a pipe can. */
  static boolean isStream(File file) {
    return file.toPath().startsWith("/dev/fd")
        || file.toPath().startsWith("/proc")
        || file.getPath().startsWith("/dev/std")
        || (file.exists() && !file.isFile() && !file.isDirectory());
  }

  /** Makes its folder, and refuses a file that can't be written or that the command names again. */
  void prepare(List<String> otherWords) throws IOException {
    if (typed.isEmpty()
        || typed.equals("-")
        || typed.endsWith("/")
        || typed.matches("[a-zA-Z][\\w+.-]*://.*")
        || file().isDirectory()) {
      throw new SpecException("it must be a file on this machine");
    }
    File file = file();
    if (isStream(file)) {
      return;
    }
    if (new File(file.getParentFile(), OutputFolder.SUCCESS).exists()
        && new File(file.getParentFile(), ResultFiles.INDEX).exists()) {
      // Told before the plan is, since an earlier status is deleted at once, and a refusal writes
      // one.
      throw new SpecException("that folder holds a run's result; name a file outside it");
    }
    for (String word : otherWords) {
      if (word.endsWith(file.getName())
          && new WatchFile(option, word, workingFolder).file().equals(file)) {
        throw new SpecException("the command names that file for something else too");
      }
    }
    Files.createDirectories(file.getParentFile().toPath());
  }

  /** Refuses a file that the run would read, or that would stand in the way of its result. */
  void requireApartFrom(Plan plan) throws IOException {
    Path own = file().toPath();
    for (org.apache.hadoop.fs.Path path : plan.pathsRead()) {
      Optional<Path> below = below(path, own);
      boolean isCode = plan.ownFiles().contains(new File(path.toUri().getPath()));
      if (below.isPresent()
          && (below.get().toString().isEmpty()
              || (!isCode && !below.get().toString().matches("(?s)(.*/)?[._].*")))) {
        throw new SpecException("the run reads " + Shown.path(path) + "; name a file outside it");
      }
    }
    if (plan.output().isPresent() && below(plan.output().get(), own).isPresent()) {
      throw new SpecException("the output holds only the result; name a file outside it");
    }
  }

  private static Optional<Path> below(org.apache.hadoop.fs.Path folder, Path file)
      throws IOException {
    if (!"file".equals(folder.toUri().getScheme())) {
      return Optional.empty();
    }
    Path real = new File(folder.toUri().getPath()).getCanonicalFile().toPath();
    return file.startsWith(real) ? Optional.of(real.relativize(file)) : Optional.empty();
  }
}
