package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.Spelling;
import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.run.RunFailedException;
import java.io.File;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses a command line, runs the command, and turns its outcome into an exit status. */
@Command(
    name = "mrspec",
    description = "Runs Hadoop MapReduce pipelines from a YAML or JSON file.",
    mixinStandardHelpOptions = true,
    versionProvider = Commands.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Example:",
      "  mrspec run word-count -i README.md -o out",
      "",
      "Exit status: 0 done; 1 a job, a record or a test failed; 2 the command, the spec",
      "or its classes are wrong, and no job ran."
    })
public final class Commands {
  static final int FAILED = 1;
  static final int WRONG = 2;

  /** A shell may have made thousands of a glob. */
  private static final int MAX_WORDS_SHOWN = 3;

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
  private Supplier<Secrets> secrets = () -> Secrets.among(Map.of());
  private Optional<Configuration> toolSite = Optional.empty();
  private Map<String, String> toolSettings = Map.of();

  /** Writes to the process's own streams. */
  public Commands() {
    // The start script runs Java in a private folder, and names the user's here.
    this(
        new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true),
        new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
        new File(System.getProperty("mrspec.cwd", "")).getAbsoluteFile());
  }

  public Commands(PrintWriter out, PrintWriter err, File workingFolder) {
    this.out = out;
    this.err = err;
    scrubbedOut = new PrintWriter(new ScrubbingWriter(out), true);
    this.workingFolder = workingFolder;
  }

  /** Returns the exit status. */
  public int execute(String... args) {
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
        .setExecutionExceptionHandler(this::failed);
    if (args.length == 0) {
      line.usage(err);
      return WRONG;
    }
    int status = line.execute(args);
    out.flush();
    err.flush();
    return status;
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

  /** Says where to learn what errors and warnings must not quote. */
  void hide(Supplier<Secrets> known) {
    secrets = known;
  }

  /** Standard output. No control character gets through it. */
  PrintWriter out() {
    return scrubbedOut;
  }

  /** Standard error as it is, for live bars. */
  PrintWriter terminal() {
    return err;
  }

  void error(String message) {
    tell("error: ", List.of(message));
  }

  File workingFolder() {
    return workingFolder;
  }

  void warn(List<?> warnings) {
    tell("warning: ", warnings);
  }

  private void tell(String label, List<?> messages) {
    if (!messages.isEmpty()) {
      Secrets known = secrets.get();
      messages.forEach(message -> err.println(label + Shown.text(known.mask(message.toString()))));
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
    CommandLine line = e.getCommandLine();
    String hint = "";
    String message = e.getMessage();
    if (e instanceof UnmatchedArgumentException unmatched) {
      List<String> names = new ArrayList<>(line.getCommandSpec().optionsMap().keySet());
      names.addAll(line.getSubcommands().keySet());
      hint =
          Spelling.nearest(unmatched.getUnmatched().get(0).replaceAll("=.*", ""), names)
              .map(name -> "; did you mean '" + name + "'?")
              .orElse("");
      List<String> words = unmatched.getUnmatched();
      if (words.size() > MAX_WORDS_SHOWN) {
        message =
            Counts.of(words.size(), "word")
                + " too many: "
                + String.join(", ", words.subList(0, MAX_WORDS_SHOWN))
                + ", ...";
      }
      if (hint.isEmpty() && new File(workingFolder, words.get(0)).exists()) {
        hint = "; -i takes one path, so quote a glob, or give the folder";
      }
    }
    error(message + hint);
    err.println("See '" + line.getCommandSpec().qualifiedName() + " --help'.");
    return WRONG;
  }

  private int failed(Exception e, CommandLine line, ParseResult parsed) {
    boolean verbose = parsed.originalArgs().contains("--verbose");
    if (e instanceof SpecException wrong) {
      tell("error: ", wrong.problems());
      return WRONG;
    }
    if (e instanceof InterruptedException) {
      error("stopped; nothing was published");
    } else if (e instanceof RunFailedException) {
      error(String.valueOf(e.getMessage()));
    } else {
      error(e + (verbose ? "" : "\n--verbose shows where."));
    }
    if (verbose) {
      tell("", List.of(StringUtils.stringifyException(e).stripTrailing()));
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
