package io.mrspec.launcher.plan;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.PartSpec;
import io.mrspec.core.spec.SourceSpec;
import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Plans one job: drafts it as a driver would, lets {@code configure} at it, and reads it back. */
final class JobPlanner {
  private final Planner.Scope scope;
  private final SourcePlanner sourcePlanner;
  private final JobEntry entry;
  private final JobDraft draft;
  private final JobConf conf;
  private final TypeFlow flow;

  /** The job's parts; with one source, its mapper and input format too. */
  private final Map<Role, PlannedPart> parts = new EnumMap<>(Role.class);

  private boolean allPartsFound = true;

  JobPlanner(Planner.Scope scope, SourcePlanner sourcePlanner, JobEntry entry) throws IOException {
    this(scope, sourcePlanner, entry, Optional.empty());
  }

  private JobPlanner(
      Planner.Scope scope,
      SourcePlanner sourcePlanner,
      JobEntry entry,
      Optional<Function<Template, String>> known)
      throws IOException {
    this.scope = scope;
    this.sourcePlanner = sourcePlanner;
    this.entry = entry;
    draft = new JobDraft(scope, entry, known);
    conf = draft.conf();
    flow = new TypeFlow(entry, scope.problems());
  }

  PlannedJob plan() {
    applySpec();
    draft.applyCommand();
    entry.configure().ifPresent(this::configure);
    readBack();
    Stream.of(PartKeys.RUNNER, PartKeys.COMMITTER).forEach(draft::classIn);
    List<PlannedSource> sources = planRows(sources());
    OptionalInt reducers = new Reducers(scope, entry, conf).settle(draft.reducerCount(), parts);
    Map<Role, PlannedPart> own = shuffleParts(reducers.orElse(1) == 0);
    JobTypes types = types(sources, own, allPartsFound ? flow : flow.unheard());
    linkReducer(own, types.mapOutput());
    List<PlannedPart> writers =
        Stream.concat(
                sources.stream().flatMap(source -> source.mapper().stream()),
                Stream.ofNullable(own.get(Role.REDUCER)))
            .toList();
    if (allPartsFound) {
      new NamedOutputs(scope, draft, Optional.ofNullable(own.get(Role.OUTPUT_FORMAT)))
          .declare(entry.namedOutputs(), writers);
    }
    boolean runsCommand =
        Stream.concat(writers.stream(), own.values().stream()).anyMatch(PlannedPart::runsCommand);
    List<SideFile> sideFiles = new SideFilePlanner(scope, runsCommand).plan(entry, conf);
    // Nobody can see what a program touches, so it runs on a sample only when that is asked for.
    boolean isUnsampled = scope.purpose() == Planner.Purpose.RUN && runsCommand;
    return new PlannedJob(
        isUnsampled ? entry.unsampled() : entry,
        conf,
        sources,
        own,
        types.mapOutput(),
        types.output(),
        reducers,
        sideFiles,
        scope.graph().waitsFor(entry.name()),
        draft.settings(),
        draft.isProvisional() ? Optional.of(this::planAgain) : Optional.empty());
  }

  /** A chain of a reducer and mappers can be set up only once the map output's types are known. */
  private void linkReducer(Map<Role, PlannedPart> own, RecordTypes mapOutput) {
    PlannedPart reducer = own.get(Role.REDUCER);
    if (reducer != null && reducer.chain().isPresent()) {
      PlannedPart linked = reducer.given(mapOutput, scope.problems());
      own.put(Role.REDUCER, linked);
      put(linked);
    }
  }

  /** Jobs that run side by side take turns here, since they share the scope. */
  private PlannedJob planAgain(Function<Template, String> fill) throws IOException {
    synchronized (sourcePlanner) {
      Planner.Scope own = scope.withNoProblems();
      PlannedJob job = new JobPlanner(own, sourcePlanner.in(own), entry, Optional.of(fill)).plan();
      try {
        own.problems().throwIfAny();
      } catch (SpecException e) {
        throw new BadInputException(String.valueOf(e.getMessage()), e);
      }
      return job;
    }
  }

  /** False if a part could not be found, so that what follows from it can't be judged. */
  boolean allPartsFound() {
    return allPartsFound;
  }

  private void applySpec() {
    if (entry.sources().size() == 1) {
      SourceSpec source = entry.sources().get(0);
      resolve(Role.MAPPER, source.mapper(), false).ifPresent(this::put);
      resolve(Role.INPUT_FORMAT, source.inputFormat(), PartKeys.mapsInOldApi(conf))
          .ifPresent(this::put);
    }
    // The output format comes last, so the classes that write to it are known by then.
    entry
        .parts()
        .forEach(
            (role, spec) -> resolve(role, Optional.of(spec), endsInOldApi()).ifPresent(this::put));
    for (var named : entry.types().entrySet()) {
      Optional<Class<?>> type = scope.parts().load(named.getValue(), "the type");
      type.ifPresent(found -> conf.set(JobTypes.SETTINGS.get(named.getKey()), found.getName()));
      allPartsFound &= type.isPresent();
    }
  }

  private boolean endsInOldApi() {
    PlannedPart reducer =
        conf.getTrimmed(MRJobConfig.NUM_REDUCES, "").equals("0") ? null : parts.get(Role.REDUCER);
    return reducer != null
        ? reducer.isOldApi()
        : PartKeys.mapsInOldApi(conf)
            || (entry.sources().size() > 1
                && entry.sources().stream()
                    .flatMap(source -> resolve(Role.MAPPER, source.mapper(), false).stream())
                    .anyMatch(PlannedPart::isOldApi));
  }

  private void configure(Located<String> name) {
    // The class may ask the job for its types, as helpers such as MultipleOutputs do.
    types(sources(), shuffleParts(false), flow.unheard());
    allPartsFound &=
        scope
            .parts()
            .load(name, "configure")
            .filter(type -> scope.parts().canConstruct(type, name.at()))
            .map(type -> draft.configure(type, name.at()))
            .orElse(false);
    draft.applyCommand();
  }

  /** Takes up the classes that a setting or {@code configure} has named. */
  private void readBack() {
    Location at = entry.configure().map(Located::at).orElse(entry.at());
    for (Role role : Role.values()) {
      PlannedPart known = parts.get(role);
      Stream.of(PartKeys.current(role), PartKeys.old(role))
          .map(conf::getTrimmed)
          .filter(name -> name != null && (known == null || !known.type().getName().equals(name)))
          .findFirst()
          .flatMap(name -> resolve(role, Optional.of(new PartSpec(name, Map.of(), at)), false))
          .ifPresent(this::put);
    }
    if (scope.request().has(Request.Flag.NO_COMBINER)) {
      remove(Role.COMBINER);
    }
  }

  /** A table mapper may drop or change parts, as {@code configure} may. */
  private List<PlannedSource> planRows(List<PlannedSource> sources) {
    RowPlanner rows = new RowPlanner(scope, sourcePlanner, entry, draft);
    List<PlannedSource> planned = rows.planInputs(sources);
    if (planned.stream().anyMatch(TablePlanner::hasTableMapper)) {
      parts
          .values()
          .removeIf(part -> !part.isOldApi() && conf.get(PartKeys.current(part.role())) == null);
      readBack();
    }
    if (!rows.planResult(planned, parts)) {
      remove(Role.OUTPUT_FORMAT);
    }
    return planned;
  }

  private List<PlannedSource> sources() {
    List<PlannedSource> sources = new ArrayList<>();
    for (SourceSpec source : entry.sources()) {
      Optional<PlannedPart> mapper = ofSource(Role.MAPPER, source.mapper(), false);
      Optional<PlannedPart> format =
          ofSource(
              Role.INPUT_FORMAT,
              source.inputFormat(),
              mapper.filter(PlannedPart::isOldApi).isPresent());
      sources.add(sourcePlanner.plan(source, format, mapper, conf));
    }
    return sources;
  }

  private Optional<PlannedPart> ofSource(Role role, Optional<PartSpec> spec, boolean isOldApi) {
    return entry.sources().size() > 1 && spec.isPresent()
        ? resolve(role, spec, isOldApi)
        : Optional.ofNullable(parts.get(role));
  }

  private Map<Role, PlannedPart> shuffleParts(boolean mapOnly) {
    Map<Role, PlannedPart> own = new EnumMap<>(parts);
    own.keySet().removeAll(List.of(Role.MAPPER, Role.INPUT_FORMAT));
    for (PlannedPart part : List.copyOf(own.values())) {
      if (mapOnly && part.role() != Role.OUTPUT_FORMAT) {
        scope.warn(
            part.at(),
            "job '" + entry.name() + "' has no reducers, so its " + part + " never runs");
        own.remove(part.role());
        remove(part.role());
      }
    }
    return own;
  }

  private JobTypes types(List<PlannedSource> sources, Map<Role, PlannedPart> own, TypeFlow flow) {
    try {
      JobTypes types = JobTypes.infer(draft, sources, own, flow);
      types.classes().forEach(scope.code()::use);
      return allPartsFound ? types : JobTypes.UNKNOWN;
    } catch (TypeNotPresentException | LinkageError e) {
      scope
          .problems()
          .add(
              entry.at(),
              "job '%s' needs a class that can't be loaded: %s; add its jar to --jars"
                  .formatted(entry.name(), e));
      allPartsFound = false;
      return JobTypes.UNKNOWN;
    }
  }

  private Optional<PlannedPart> resolve(Role role, Optional<PartSpec> spec, boolean isOldApi) {
    Optional<PlannedPart> part =
        spec.flatMap(named -> scope.parts().resolve(role, named, isOldApi));
    allPartsFound &= part.isPresent() || spec.isEmpty();
    return part;
  }

  private void put(PlannedPart part) {
    parts.put(part.role(), part);
    part.applyTo(conf, draft::fill);
  }

  private void remove(Role role) {
    parts.remove(role);
    conf.unset(PartKeys.current(role));
    conf.unset(PartKeys.old(role));
  }
}
