package io.mrspec.launcher.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.plan.BadRecordLimit;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes the jobs that a driver has run as a spec. */
final class SpecWriter {
  private final Driver driver;
  private final File file;

  SpecWriter(Driver driver, File file) {
    this.driver = driver;
    this.file = file;
  }

  /** Refuses, before any job runs, a name under which the spec could not be written or run. */
  static void requireFree(String typed, File file) {
    if (!typed.matches("(?s).*\\.ya?ml")) {
      throw new SpecException("--write-spec: " + typed + " must end in .yaml or .yml");
    }
    if (file.exists()) {
      throw new SpecException(
          "--write-spec: " + typed + " exists; delete it, or name another file");
    }
    if (!Files.isWritable(file.toPath().getParent())) {
      throw new SpecException("--write-spec: " + typed + " is in no folder that you may write in");
    }
  }

  void write() throws IOException {
    List<RanJob> jobs = new ArrayList<>();
    for (DriverJob job : driver.jobs()) {
      if (job.hasSucceeded()) {
        jobs.add(new RanJob(job, List.copyOf(jobs), driver.loader()));
      }
    }
    if (jobs.isEmpty()) {
      driver.listener().warning("no job ran, so " + file.getName() + " was not written");
      return;
    }
    YamlLines lines = new YamlLines(file.getParentFile());
    lines.comment(
        0,
        "The jobs of one run of "
            + driver.program().mainClass()
            + ". What it does besides is not here.");
    for (String field : driver.staticFields().sharedWithDriver()) {
      lines.comment(
          0,
          "A spec's tasks get nothing in the static field "
              + field
              + ": pass its value in 'conf'.");
    }
    lines.put(0, "jars", new SpecJars(driver, file).of(jobs).stream().map(lines::local).toList());
    lines.open(0, "jobs");
    // A spec publishes its last job alone, unless others are named too.
    List<RanJob> results =
        jobs.stream().filter(job -> jobs.stream().noneMatch(later -> later.reads(job))).toList();
    for (RanJob job : jobs) {
      job.write(lines, results.size() > 1 && results.contains(job), driver.request().words());
    }
    Files.write(file.toPath(), lines.all(), StandardOpenOption.CREATE_NEW);
    driver.listener().note("wrote " + file.getName() + "; run it with 'mrspec run', -i and -o");
    warnIfRefused();
  }

  private void warnIfRefused() throws IOException {
    Request request =
        new Request(
            file.getPath(),
            List.of(),
            Optional.empty(),
            Map.of(),
            Map.of(),
            Optional.empty(),
            List.of(),
            UTF_8,
            BadRecordLimit.NONE,
            Set.of(),
            driver.request().workingFolder());
    try {
      var unused = Planner.plan(request, Planner.Purpose.EXPLAIN);
    } catch (SpecException e) {
      driver.listener().warning("the spec needs work before it runs:\n" + e.getMessage());
    }
  }
}
