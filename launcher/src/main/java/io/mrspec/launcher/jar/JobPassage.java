package io.mrspec.launcher.jar;

import io.mrspec.core.input.TextFile;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.check.CheckResult;
import io.mrspec.launcher.check.Finding;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.runtime.engine.CounterLimits;
import io.mrspec.launcher.runtime.task.OldApi;
import io.mrspec.launcher.submit.LocalResources;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.submit.Shipment;
import io.mrspec.launcher.submit.SideFiles;
import io.mrspec.launcher.submit.Source;
import io.mrspec.launcher.submit.StagedSplits;
import io.mrspec.launcher.submit.Submission;
import io.mrspec.launcher.trial.check.Checks;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** Takes a driver's job the way of a spec's: through the checks, and to {@link Submission}. */
final class JobPassage {
  private final Driver driver;
  private final DriverJob job;
  private final JobConf conf;

  JobPassage(Driver driver, DriverJob job) {
    this.driver = driver;
    this.job = job;
    conf = new JobConf(job.asSubmitted());
  }

  /**
   * Returns once the job has succeeded.
   *
   * @throws SpecException if the checks prove it wrong
   */
  JobResult run() throws IOException, InterruptedException {
    // Each job has its own, since a driver may rewrite a side file between jobs.
    try (Scratch scratch = Scratch.create()) {
      List<File> added = join(otherJobJar(scratch), PlainJob.takeOverCache(conf, scratch));
      List<File> classPath = join(driver.program().classPath(), added);
      List<URL> addresses = new ArrayList<>();
      for (File jar : added) {
        addresses.add(jar.toURI().toURL());
      }
      conf.setClassLoader(new URLClassLoader(addresses.toArray(URL[]::new), driver.loader()));
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
      PreparedJob prepared = prepare(classPath);

      Optional<StaticFields.Sharing> sharing =
          job.isLocal()
              ? driver.staticFields().sharedBy(job.asSubmitted(), classPath)
              : Optional.empty();
      sharing.ifPresent(this::tell);
      if (driver.request().checks()
          && sharing.filter(StaticFields.Sharing::isBeyondJob).isEmpty()) {
        check(prepared, scratch);
      }
      if (sharing.isPresent()) {
        TaskSettings.setClassPath(conf, List.of());
        LocalResources.runTasksSingly(conf);
      } else if (!job.isLocal()) {
        TaskSettings.setClassPath(conf, join(driver.program().shipped(), added));
      }
      return submit(prepared, scratch);
    }
  }

  /** On a cluster a job may name a jar that the driver does not have. Locally Hadoop ignores it. */
  private List<File> otherJobJar(Scratch scratch) throws IOException {
    if (job.isLocal() || conf.getJar() == null) {
      return List.of();
    }
    File jar = SideFiles.local(new Path(conf.getJar()), conf, scratch);
    for (File own : driver.program().shipped()) {
      if (own.isFile() && FileUtils.contentEquals(own, jar)) {
        return List.of();
      }
    }
    return List.of(jar);
  }

  private PreparedJob prepare(List<File> classPath) throws IOException {
    PlainJob.nameDefaults(conf);
    Source source = Source.of(new StagedSplits(job.id(), job.staged(), conf));
    JobFolder folder = new JobFolder(new Path(job.staged(), "tasks"));
    StockStages.of(conf).recordIn(conf);
    OldApi.OldPartitioner.install(conf);
    CounterLimits.raiseTo(conf);
    TaskSettings.setFolder(conf, folder);
    TaskSettings.setOutputChecked(conf);
    TaskSettings.setClassPath(conf, classPath);
    conf.set(TextFile.SHOWN_FROM, driver.request().workingFolder().getPath());
    conf.set(DriverClient.JOB_ID, job.id().toString());
    return new PreparedJob(PlainJob.describe(job.name(), conf), conf, List.of(source), folder);
  }

  private void tell(StaticFields.Sharing sharing) {
    String field = "the static field " + sharing.field();
    if (sharing.isBeyondJob()) {
      warn(
          named(
              "its tasks share "
                  + field
                  + " with the driver or an earlier job, which would not work on a cluster; pass values in the job's"
                  + " configuration, counters or files. Here the tasks run one at a time, unchecked"));
    } else {
      note(named("its tasks run one at a time, since they keep something in " + field));
    }
  }

  private void check(PreparedJob prepared, Scratch scratch)
      throws IOException, InterruptedException {
    // What a command touches can't be watched.
    if (prepared.planned().runsCommands()) {
      return;
    }
    CheckResult found = Checks.beforeRun(prepared, scratch);
    found.otherWarnings().forEach(this::note);
    for (Finding finding : found.findings()) {
      if (finding.isError()) {
        throw new SpecException(finding + "\n  If it is meant, put --no-check before the jar.");
      }
      warn(finding.toString());
    }
  }

  private JobResult submit(PreparedJob prepared, Scratch scratch)
      throws IOException, InterruptedException {
    StockStages stock = StockStages.of(conf);
    Stream.of(Stage.JOB, Stage.SORTING, Stage.SHUFFLE)
        .flatMap(stage -> stock.lineFor(stage).stream())
        .findFirst()
        .ifPresent(why -> note(named(why)));
    int jobsAtOnce = (int) driver.jobs().stream().filter(DriverJob::isRunning).count();
    Shipment shipment =
        new Shipment(driver.program().installed(), new Path(job.staged(), "shipped"), scratch);
    return new Submission(conf, prepared.inputs(), scratch, jobsAtOnce)
        .run(job.name(), 0, false, shipment, job);
  }

  private String named(String text) {
    return "job '" + job.name() + "': " + text;
  }

  private void warn(String message) {
    if (driver.isNews(message.lines().findFirst().orElse(""))) {
      driver.listener().warning(message);
    }
  }

  private void note(String message) {
    if (driver.isNews(message)) {
      driver.listener().note(message);
    }
  }

  private static List<File> join(List<File> first, List<File> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
