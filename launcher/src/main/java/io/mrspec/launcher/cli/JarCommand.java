package io.mrspec.launcher.cli;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.cli.report.ConsoleListener;
import io.mrspec.launcher.cli.report.Summary;
import io.mrspec.launcher.cli.watch.BothListeners;
import io.mrspec.launcher.jar.Driver;
import io.mrspec.launcher.jar.DriverListener;
import io.mrspec.launcher.jar.JarRequest;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.plan.Site;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.run.RunRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "jar",
    description = "Run a program's own driver as 'hadoop jar' does, with each job checked first.",
    sortOptions = false,
    customSynopsis = "mrspec jar [OPTIONS] JAR [MAIN-CLASS] [ARGUMENTS...]",
    footer = {
      "",
      "Examples:",
      "  mrspec jar app.jar com.shop.Nightly -D mapreduce.job.reduces=4 in out",
      "  mrspec jar WordCount.java in out",
      "  mrspec jar --write-spec nightly.yaml app.jar com.shop.Nightly in out"
    })
final class JarCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "JAR",
      description = "A jar, a .java file or a folder of them.")
  String program;

  @Parameters(
      index = "1..*",
      paramLabel = "ARGUMENTS",
      description = "The main class, unless the jar names one, and then the driver's own words.")
  List<String> words = new ArrayList<>();

  @Mixin SiteOptions where;

  @Option(names = "--no-check", description = "Skip the checks on a sample.")
  boolean noCheck;

  @Option(
      names = "--write-spec",
      paramLabel = "FILE",
      description = "Also write the jobs that ran as a spec.")
  @Nullable String spec;

  @Mixin WatchOptions watch;

  @Mixin CommonOptions common;

  private final Commands commands;

  JarCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public Integer call() throws IOException {
    commands.record().asked(program, List.of());
    if (commands.toolSite().isPresent()) {
      // There Hadoop's own providers come first on the class path, and would get the jobs.
      throw new SpecException("'jar' works only through the mrspec script, not under 'hadoop jar'");
    }
    Logging.configure(common.verbose);
    Logging.showPrograms(common.verbose, common.quiet, commands.watch().appender());
    commands.record().hide(Secrets.among(settingsAmongWords()));
    commands.watch().startLog();
    where.site(commands).map(JobConf::new).ifPresent(Site::requireAnswer);
    try (ConsoleListener console = new ConsoleListener(commands.terminal(), common.detail())) {
      return Driver.run(
          new JarRequest(
              program,
              words,
              common.jars,
              where.folder(commands),
              where.local,
              !noCheck,
              Optional.ofNullable(spec),
              commands.workingFolder()),
          new Console(console));
    }
  }

  /** Such as those of {@code -D}, of which the driver may tell before any job has them. */
  private Map<String, String> settingsAmongWords() {
    Map<String, String> settings = new HashMap<>();
    for (String word : words) {
      String[] pair = word.split("=", 2);
      if (pair.length == 2) {
        settings.put(pair[0], pair[1]);
      }
    }
    return settings;
  }

  /** Standard output is the driver's, so all of this goes to standard error. */
  private final class Console extends BothListeners implements DriverListener {
    private final ConsoleListener console;
    private final RunRecord record = commands.record();

    Console(ConsoleListener console) {
      super(console, commands.watch().listener());
      this.console = console;
    }

    @Override
    public void hide(Secrets known) {
      record.hide(known.and(record.secrets()));
    }

    @Override
    public void warning(String message) {
      super.warning(record.secrets().mask(message));
    }

    @Override
    public void note(String message) {
      super.note(record.secrets().mask(message));
    }

    @Override
    public synchronized void finished(JobResult job) {
      super.finished(job);
      record.add(job);
      for (String line : Summary.of(job.masked(record.secrets()::maskValues))) {
        commands.watch().add(line);
        if (!common.quiet) {
          console.print(line);
        }
      }
    }

    @Override
    public synchronized void failed(String label, String why) {
      console.forget(label);
      commands.watch().error(why);
      console.print("error: " + Shown.text(record.secrets().mask(why)));
    }

    @Override
    public void ended(int status) {
      if (status != 0) {
        commands.watch().error("the driver ended with status " + status);
      }
      commands.end(status);
    }
  }
}
