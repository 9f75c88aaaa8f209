package io.mrspec.launcher.jar;

import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.submit.SideFiles;
import io.mrspec.launcher.trial.sample.Contents;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The code that a written spec lists under {@code jars}. A spec looks neither inside a jar nor on a
 * cluster, so what lay there is copied to a new folder beside it.
 */
final class SpecJars {
  private final Driver driver;
  private final File folder;
  private final Set<File> jars = new LinkedHashSet<>();

  SpecJars(Driver driver, File spec) {
    this.driver = driver;
    String name = FilenameUtils.getBaseName(spec.getName()) + "-lib";
    File free = new File(spec.getParentFile(), name);
    for (int number = 2; free.exists(); number++) {
      free = new File(spec.getParentFile(), name + number);
    }
    folder = free;
  }

  Set<File> of(List<RanJob> jobs) throws IOException {
    jars.addAll(driver.program().named());
    for (File inside : driver.program().unpacked()) {
      addCopy(inside);
    }
    for (RanJob job : jobs) {
      addJarsOf(job);
    }
    // What the program finds by HADOOP_CLASSPATH may be Hadoop itself, so only its parts count.
    jobs.stream()
        .flatMap(RanJob::classes)
        .filter(type -> type.getClassLoader() instanceof DriverLoader && Contents.isCustom(type))
        .map(UserCode::locationOf)
        .filter(place -> !driver.program().shipped().contains(place))
        .forEach(jars::add);
    return jars;
  }

  private void addJarsOf(RanJob job) throws IOException {
    for (Path added : PlainJob.addedJars(job.conf())) {
      // Any other file on a class path is a side file too, and is listed as that.
      if (added.getName().matches("(?is).*\\.(jar|zip)")) {
        if (added.getFileSystem(job.conf()) instanceof LocalFileSystem disk) {
          jars.add(disk.pathToFile(added));
        } else {
          addCopy(SideFiles.local(added, job.conf(), driver.scratch()));
        }
      }
    }
  }

  private void addCopy(File original) throws IOException {
    if (jars.add(new File(folder, original.getName()))) {
      FileUtils.forceMkdir(folder);
      FileUtils.copyToDirectory(original, folder);
    }
  }
}
