package io.mrspec.launcher.jar;

import java.io.File;
import java.util.List;
import java.util.Optional;

/**
 * What the user asked for.
 *
 * @param words all that follows the program
 * @param confFolder Hadoop's site files, which the driver finds on its class path
 * @param isLocal jobs run in this process, whatever their settings say
 * @param spec where the jobs are to be written as a spec
 */
public record JarRequest(
    String program,
    List<String> words,
    List<String> jars,
    Optional<File> confFolder,
    boolean isLocal,
    boolean checks,
    Optional<String> spec,
    File workingFolder) {
  File file(String path) {
    return workingFolder.toPath().resolve(path).normalize().toFile();
  }
}
