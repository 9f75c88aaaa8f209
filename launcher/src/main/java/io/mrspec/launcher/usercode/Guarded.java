package io.mrspec.launcher.usercode;

import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.usercode.guard.Guard;
import io.mrspec.launcher.usercode.guard.StoppedException;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/**
 * Asks the user's classes a question outside any task, where their static blocks may do no harm.
 */
public final class Guarded {
  /** No file can lie in it, so none may be written. */
  private static final File NO_FOLDER = new File("/dev/null/none");

  private Guarded() {}

  /** The answer, from fresh classes; none if one was stopped before it touched something. */
  public static <T> Optional<T> ask(
      Configuration job, List<File> classPath, Function<Configuration, Optional<T>> question) {
    Configuration conf = new Configuration(job);
    TaskSettings.setClassPath(conf, classPath);
    Guard guard = new Guard(NO_FOLDER, outputs -> {});
    UserClassLoader.install(conf, Optional.of(guard));
    try {
      try {
        return question.apply(conf);
      } finally {
        UserClassLoader.release(conf);
        guard.close();
      }
    } catch (StoppedException e) {
      return Optional.empty();
    }
  }
}
