package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.cli.watch.Watch;
import io.mrspec.launcher.run.Pipes;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.run.RunRecord;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** Parses a command line, runs the command, and turns its outcome into an exit status. */
@Command(
    name = "mrspec",
    description = "Checks and runs Hadoop MapReduce jobs, in this process or on YARN.",
    mixinStandardHelpOptions = true,
    versionProvider = Commands.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "A table job, with no Java (select, aggregate, sort or join):",
      "  mrspec run aggregate -i orders.csv -o - -p by=country -p 'values=sum(qty)'",
      "A program as it is, from a jar or a .java file:",
      "  mrspec jar WordCount.java in out",
      "A spec that names the mapper, partitioner, sort, grouping and combiner:",
      "  mrspec run my.yaml -i in -o out",
      "",
      "Exit status: 0 done; 1 a job, a record or a test failed; 2 the command, the spec",
      "or its classes are wrong, and no job ran."
    })
public final class Commands {
  static final int FAILED = 1;
  static final int WRONG = 2;

  private static final List<String> NAMES =
      List.of(
          "run",
          "jar",
          "check",
          "explain",
          "preview",
          "test",
          "list",
          "schema",
          "new",
          "classpath",
          "completion");

  private final PrintWriter out;
  private final PrintWriter err;
  private final PrintWriter scrubbedOut;
  private final File workingFolder;
  private Watch watch = new Watch();
  private RunRecord.State failure = RunRecord.State.FAILED;
  private @Nullable OutputStream bytesOut;
  private Optional<Configuration> toolSite = Optional.empty();
  private Map<String, String> toolSettings = Map.of();

  /** Writes to the process's own streams. */
  public Commands() {
    // The start script runs Java in a private folder, and names the user's here.
    this(
        new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true),
        new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
        new File(System.getProperty("mrspec.cwd", "")).getAbsoluteFile());
    // Unlike System.out, it tells of a full disk.
    bytesOut = new FileOutputStream(FileDescriptor.out);
  }

  public Commands(PrintWriter out, PrintWriter err, File workingFolder) {
    this.out = out;
    this.err = err;
    scrubbedOut =
        new PrintWriter(
            new ScrubbingWriter(out, text -> record().secrets().maskValues(text)), true);
    this.workingFolder = workingFolder;
  }

  /** Returns the exit status. */
  public int execute(String... args) {
    List<String> others = new ArrayList<>();
    watch = WatchOptions.find(args, workingFolder, others);
    Logging.hide(watch.record());
    int status;
    try {
      watch.open(others);
      watch.appender().ifPresent(unused -> Logging.hearHadoop());
      status = parseAndRun(args);
    } catch (RuntimeException | Error e) {
      status = failed(e, List.of(args));
    }
    end(status);
    out.flush();
    err.flush();
    return status;
  }

  /** Writes the status and closes the log, of a command that ends with this exit status. */
  void end(int status) {
    watch.end(status == 0 ? RunRecord.State.SUCCEEDED : failure, message -> warn(List.of(message)));
  }

  private int parseAndRun(String... args) {
    CommandLine line = new CommandLine(this);
    // Reading a command's annotations takes time, so only the one that was asked for is added.
    boolean namesOne = args.length > 0 && NAMES.contains(args[0]) && !args[0].equals("completion");
    (namesOne ? List.of(args[0]) : NAMES).forEach(name -> line.addSubcommand(name, command(name)));
    if (line.getSubcommands().containsKey("jar")) {
      // All that follows the jar is the driver's.
      line.getSubcommands().get("jar").setStopAtPositional(true);
    }
    line.setOut(out).setErr(err).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    line.setParameterExceptionHandler((e, unused) -> misused(e))
        .setExecutionExceptionHandler((e, unused, parsed) -> failed(e, parsed.originalArgs()));
    if (args.length == 0) {
      line.usage(err);
      return WRONG;
    }
    return line.execute(args);
  }

  /** Takes the place to run, and settings, from a Hadoop tool's configuration. */
  Commands asTool(Configuration site, Map<String, String> settings) {
    toolSite = Optional.of(site);
    toolSettings = settings;
    return this;
  }

  Optional<Configuration> toolSite() {
    return toolSite;
  }

  Map<String, String> toolSettings() {
    return toolSettings;
  }

  Watch watch() {
    return watch;
  }

  /** It knows what must not be quoted. */
  RunRecord record() {
    return watch.record();
  }

  /** The process's standard streams as bytes, for a result that is printed. */
  Pipes pipes() {
    return new Pipes(
        System.in,
        bytesOut == null ? System.out : bytesOut,
        line -> {
          watch.add(line);
          err.println(Shown.text(line));
        });
  }

  /** Standard output, for JSON that has been masked and escaped already. */
  PrintWriter json() {
    return out;
  }

  /** Standard error, for what would go to standard output if a result did not. */
  PrintWriter aside() {
    return new PrintWriter(new ScrubbingWriter(err, record().secrets()::maskValues), true);
  }

  /** Standard output. No secret and no control character gets through it. */
  PrintWriter out() {
    return scrubbedOut;
  }

  /** Standard error as it is, for live bars. */
  PrintWriter terminal() {
    return err;
  }

  void error(String message) {
    watch.error(message);
    err.println("error: " + Shown.text(record().secrets().mask(message)));
  }

  File workingFolder() {
    return workingFolder;
  }

  void warn(List<?> warnings) {
    tell("warning: ", warnings);
  }

  private void tell(String label, List<?> messages) {
    for (Object message : messages) {
      watch.add(label + message);
      err.println(label + Shown.text(record().secrets().mask(message.toString())));
    }
  }

  private Object command(String name) {
    return switch (name) {
      case "run" -> new RunCommand(this);
      case "jar" -> new JarCommand(this);
      case "check" -> new CheckCommand(this);
      case "explain" -> new ExplainCommand(this);
      case "preview" -> new PreviewCommand(this);
      case "test" -> new TestCommand(this);
      case "list" -> new ListCommand(this);
      case "schema" -> new SchemaCommand(this);
      case "new" -> new NewCommand(this);
      case "classpath" -> new ClasspathCommand(this);
      case "completion" -> new CompletionCommand(this);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private int misused(ParameterException e) {
    failure = RunRecord.State.REFUSED;
    error(Misuse.explain(e, workingFolder));
    err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return WRONG;
  }

  private int failed(Throwable e, List<String> args) {
    boolean verbose = args.contains("--verbose");
    failure = Watch.stateAfter(e);
    if (e instanceof SpecException wrong) {
      wrong.problems().forEach(problem -> error(problem.toString()));
      return WRONG;
    }
    boolean isExplained = e instanceof InterruptedException || e instanceof RunFailedException;
    error(Watch.explain(e) + (isExplained || verbose ? "" : "\n--verbose shows where."));
    if (verbose) {
      tell("", List.of(StringUtils.stringifyException(e).stripTrailing()));
    } else if (!isExplained) {
      watch.add(StringUtils.stringifyException(e));
    }
    return FAILED;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "mrspec "
            + Objects.requireNonNullElse(
                Commands.class.getPackage().getImplementationVersion(), "(unpackaged)")
      };
    }
  }
}
