package io.mrspec.launcher.plan;

import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.JobSpec;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problem;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.Settings;
import io.mrspec.core.spec.SourceSpec;
import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.Spelling;
import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** Makes a {@link Plan} from a request, or reports every mistake in it at once. */
public final class Planner {

  /** What a plan is for, which decides what it may lack. */
  public enum Purpose {
    /** Needs its input and an output. */
    RUN,
    /** Needs neither, but paths that are named must exist. */
    CHECK,
    /** Needs nothing, and asks no cluster. */
    EXPLAIN
  }

  /** What the planning of each job draws on. */
  record Scope(
      Request request,
      Purpose purpose,
      StandIns standIns,
      JobSpec spec,
      JobGraph graph,
      JobConf conf,
      UserCode code,
      PartResolver parts,
      Problems problems,
      Set<Problem> warnings) {

    /** A path in a spec starts from the spec's folder, and one in a command from the user's. */
    PathResolver resolverAt(Location at) {
      return new PathResolver(conf, SpecLibrary.folderAt(at, request.workingFolder()));
    }

    /** The pipeline's input: {@code -i}, else the spec's. */
    List<Located<String>> input() {
      return request.inputs().isEmpty()
          ? spec.input()
          : request.inputs().stream().map(path -> new Located<>(path, Location.COMMAND)).toList();
    }

    Scope withNoProblems() {
      Problems none = new Problems();
      return new Scope(
          request,
          purpose,
          standIns,
          spec,
          graph,
          conf,
          code,
          parts.reportingTo(none),
          none,
          new HashSet<>());
    }

    void warn(Location at, String message) {
      warnings.add(new Problem(at, message));
    }
  }

  private Planner() {}

  /**
   * Plans a pipeline.
   *
   * @throws SpecException if the request, the spec or its classes are wrong
   */
  public static Plan plan(Request request, Purpose purpose) throws IOException {
    return plan(request, purpose, StandIns.NONE, spec -> {});
  }

  /** The same, where some paths stand for others. It tells of the spec even if that is wrong. */
  public static Plan plan(
      Request request, Purpose purpose, StandIns standIns, Consumer<JobSpec> hearer)
      throws IOException {
    AtomicReference<JobSpec> read = new AtomicReference<>();
    try {
      return planUnmasked(request, purpose, standIns, hearer.andThen(read::set));
    } catch (SpecException e) {
      JobSpec spec = read.get();
      throw (spec == null ? Secrets.among(request.named()) : Secrets.of(spec, request)).mask(e);
    }
  }

  private static Plan planUnmasked(
      Request request, Purpose purpose, StandIns standIns, Consumer<JobSpec> hearer)
      throws IOException {
    SpecLibrary library = new SpecLibrary(request.jars(), request.workingFolder());
    Problems problems = new Problems();
    JobSpec spec =
        library.named(request.pipeline()).read(request.params(), library, problems, hearer);
    UserCode code = library.code();
    JobConf conf = Site.configure(request, code.loader());
    if (purpose == Purpose.RUN || (purpose == Purpose.CHECK && !request.inputs().isEmpty())) {
      Site.requireAnswer(conf);
    }

    PartResolver parts = new PartResolver(library.catalogue(), code, problems);
    Scope scope =
        new Scope(
            request,
            purpose,
            standIns,
            spec,
            new JobGraph(spec, problems),
            conf,
            code,
            parts,
            problems,
            new LinkedHashSet<>());
    checkSettings(scope);
    Plan plan = planJobs(scope, library);
    problems.throwIfAny();
    return plan;
  }

  private static Plan planJobs(Scope scope, SpecLibrary library) throws IOException {
    Optional<Path> output = output(scope);
    Map<String, PlannedJob> planned = new LinkedHashMap<>();
    SourcePlanner sources = new SourcePlanner(scope, planned);
    Set<String> unsound = new HashSet<>();
    for (JobEntry entry : scope.graph().order()) {
      JobPlanner planner =
          new JobPlanner(
              scope, sources, JoinSides.apart(entry, scope.input(), library.catalogue()));
      PlannedJob job = planner.plan();
      boolean readsUnsound =
          job.sources().stream()
              .flatMap(source -> source.from().stream())
              .anyMatch(name -> unsound.contains(name) || !planned.containsKey(name));
      if (!planner.allPartsFound() || readsUnsound) {
        unsound.add(job.name());
      }
      planned.put(job.name(), job);
    }
    warnOfUnreadInput(scope);
    List<File> ownFiles =
        Stream.of(library.files(), scope.code().sources(), scope.code().classPath())
            .flatMap(List::stream)
            .toList();
    Plan plan =
        new Plan(
            scope.spec(),
            scope.request(),
            List.copyOf(planned.values()),
            output,
            scope.conf(),
            scope.code().classPath(),
            scope.code().installed(),
            ownFiles,
            List.of());
    plan.jobs().stream()
        .filter(job -> !unsound.contains(job.name()))
        .forEach(job -> new JobRules(plan, job, scope).check());
    if (scope.purpose() == Purpose.RUN && !plan.hasInput()) {
      scope
          .problems()
          .add(Location.COMMAND, "there is no input: give -i PATH, or 'input' in the spec");
    }
    if (scope.purpose() == Purpose.RUN && scope.problems().isEmpty()) {
      ResultFile.check(plan, scope.problems());
      PrintedResult.check(plan, scope.problems());
      ResultFile.whyAFolder(plan)
          .ifPresent(
              why -> scope.warn(Location.COMMAND, "the output will be a folder, since " + why));
    }
    return plan.withWarnings(List.copyOf(scope.warnings()));
  }

  private static void checkSettings(Scope scope) {
    scope
        .request()
        .settings()
        .forEach(
            (key, value) -> {
              int colon = key.indexOf(':');
              String job = key.substring(0, Math.max(0, colon));
              if (colon >= 0
                  && scope.graph().names().stream()
                      .noneMatch(name -> scope.graph().isMeantBy(job, name))) {
                scope
                    .problems()
                    .add(
                        Location.COMMAND,
                        "-D "
                            + key
                            + ": no job is named '"
                            + job
                            + "'"
                            + Spelling.suggest(job, scope.graph().names()));
              }
              Settings.fault(key.substring(colon + 1), value)
                  .ifPresent(fault -> scope.problems().add(Location.COMMAND, "-D: " + fault));
            });
  }

  private static void warnOfUnreadInput(Scope scope) {
    boolean readsInput = scope.spec().sources().anyMatch(SourceSpec::readsInput);
    if (!readsInput && !scope.request().inputs().isEmpty()) {
      scope.warn(Location.COMMAND, "no job reads -i: each names its own 'input' or 'from'");
    }
  }

  private static Optional<Path> output(Scope scope) {
    Optional<Located<String>> typed = scope.request().outputOf(scope.spec());
    if (scope.purpose() != Purpose.RUN) {
      return Optional.empty();
    }
    if (typed.isEmpty()) {
      scope
          .problems()
          .add(
              Location.COMMAND,
              "there is no output: give -o PATH, -o - to print it, or 'output' in the spec");
      return Optional.empty();
    }
    try {
      String path = typed.get().value();
      return Optional.of(
          scope
              .resolverAt(typed.get().at())
              .resolve(
                  PrintedResult.isMeantBy(path)
                      ? scope.standIns().ofPrintedOutput(scope.conf())
                      : path));
    } catch (IOException | IllegalArgumentException e) {
      scope
          .problems()
          .add(typed.get().at(), "output '" + typed.get().value() + "': " + e.getMessage());
      return Optional.empty();
    }
  }
}
