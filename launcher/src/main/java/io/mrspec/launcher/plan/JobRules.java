package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Location;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.usercode.Guarded;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.util.ReflectionUtils;

/** What Hadoop demands of a whole job, beyond its parts' types agreeing. */
final class JobRules {
  private final Plan plan;
  private final PlannedJob job;
  private final Planner.Scope scope;

  JobRules(Plan plan, PlannedJob job, Planner.Scope scope) {
    this.plan = plan;
    this.job = job;
    this.scope = scope;
  }

  void check() {
    job.sources().forEach(this::refuseMixedApis);
    job.sources().forEach(source -> SharedOptions.refuseClashes(job, source, this::refuse));
    warnIfKeptFromStock();
    OnError.warnIfIdle(job, scope);
    new HandOffs(plan, job, scope.problems()).check();
    job.part(Role.PARTITIONER).ifPresent(this::requirePartitionFile);
    // A SequenceFile's header may yet give the types.
    boolean typesMayFollow =
        !plan.hasInput()
            && plan.jobs().stream()
                .flatMap(each -> each.sources().stream())
                .anyMatch(source -> source.inputFormat().isPresent());
    if (!job.isMapOnly() && requireKnown(job.mapOutput(), "map-key, map-value", typesMayFollow)) {
      requireSerializable(job.mapOutput());
      requireOrder(job.mapOutput().key().orElseThrow());
    }
    boolean namesFormat =
        job.part(Role.OUTPUT_FORMAT)
            .filter(
                format -> format.type().getSimpleName().matches("(Sequence|Map)FileOutputFormat"))
            .isPresent();
    if (((plan.needsRecords(job) && !HandOffs.areAvro(job.output())) || namesFormat)
        && requireKnown(job.output(), "key, value", typesMayFollow)) {
      requireSerializable(job.output());
    }
    job.carriedSource()
        .filter(source -> source.readsRecords() && source.types().contradict(job.output()))
        .ifPresent(this::requireLoop);
  }

  /** A driver makes that file with {@code InputSampler}, which a spec has no need of. */
  private void requirePartitionFile(PlannedPart partitioner) {
    if (job.reducers().orElse(2) < 2
        || !partitioner
            .type()
            .getName()
            .matches("org\\.apache\\.hadoop\\..*\\.TotalOrderPartitioner")) {
      return;
    }
    String name = TotalOrderPartitioner.getPartitionFile(job.conf());
    try {
      Path file = new Path(name);
      if (job.sideFiles().stream().anyMatch(side -> side.name().equals(name))
          || (!name.equals(TotalOrderPartitioner.DEFAULT_PATH)
              && (scope.purpose() == Planner.Purpose.EXPLAIN
                  || file.getFileSystem(job.conf()).exists(file)))) {
        return;
      }
    } catch (IOException | IllegalArgumentException e) {
      refuse(
          partitioner.at(), "the partition file '" + name + "' can't be read: " + e.getMessage());
    }
    refuse(
        partitioner.at(),
        "TotalOrderPartitioner needs a partition file, and there is no '"
            + name
            + "'; use 'partitioner: range', which finds its ranges in a sample");
  }

  private void requireLoop(PlannedSource source) {
    boolean takesOwnOutput =
        source
            .mapper()
            .filter(
                mapper ->
                    new Signature(mapper).accepts(job.output())
                        && !new Signature(mapper).output(job.output()).contradict(job.mapOutput()))
            .isPresent();
    if (!takesOwnOutput) {
      refuse(
          job.entry().repeat().orElseThrow().at(),
          "each round reads the one before, but the job reads "
              + source.types()
              + " and writes "
              + job.output()
              + "; make them agree, or name an input-format to read its lines");
    }
  }

  private boolean requireKnown(RecordTypes types, String keys, boolean mayFollow) {
    if (!types.areKnown() && !mayFollow) {
      refuse(
          job.entry().at(),
          "its classes' generics leave the types "
              + types
              + " open; name them under 'types' ("
              + keys
              + ")");
    }
    return types.areKnown();
  }

  private void requireSerializable(RecordTypes types) {
    for (Class<?> type : List.of(types.key().orElseThrow(), types.value().orElseThrow())) {
      if (Writable.class.isAssignableFrom(type)) {
        scope.parts().canConstruct(type, job.entry().at());
      } else if (new org.apache.hadoop.io.serializer.SerializationFactory(job.conf())
              .getSerialization(type)
          == null) {
        refuse(
            job.entry().at(),
            "Hadoop can't serialize "
                + type.getName()
                + "; use a Writable such as Text, or add to io.serializations");
      }
    }
  }

  private void requireOrder(Class<?> key) {
    if (job.part(Role.SORT).isEmpty() && !WritableComparable.class.isAssignableFrom(key)) {
      refuse(
          job.entry().at(),
          "keys of "
              + key.getName()
              + " can't be sorted; make it a WritableComparable, or name a 'sort'");
    }
    if (job.usesRanges() && !Writable.class.isAssignableFrom(key)) {
      refuse(
          job.entry().at(),
          "ranges need Writable keys, which "
              + key.getName()
              + " is not; give 'reducers' a number");
    }
    for (Role role : List.of(Role.SORT, Role.GROUPING)) {
      job.part(role).ifPresent(comparator -> requireKeyClass(comparator, key));
    }
  }

  private void requireKeyClass(PlannedPart comparator, Class<?> key) {
    try {
      Guarded.ask(job.conf(), plan.classPath(), conf -> otherKeyOf(comparator, key, conf))
          .ifPresent(
              other ->
                  refuse(
                      comparator.at(),
                      comparator
                          + " compares "
                          + other
                          + ", but the map output key is "
                          + key.getSimpleName()));
    } catch (RuntimeException | LinkageError e) {
      scope
          .problems()
          .add(comparator.at(), TaskFailure.of(e, "constructing " + comparator, "").explanation());
    }
  }

  /** The class that a comparator says it compares, if that is no kin of the key's. */
  private static Optional<String> otherKeyOf(
      PlannedPart comparator, Class<?> key, Configuration conf) {
    Object made =
        ReflectionUtils.newInstance(conf.getClassByNameOrNull(comparator.type().getName()), conf);
    Class<?> compared = made instanceof WritableComparator order ? order.getKeyClass() : null;
    Class<?> own = conf.getClassByNameOrNull(key.getName());
    return compared == null || compared.isAssignableFrom(own) || own.isAssignableFrom(compared)
        ? Optional.empty()
        : Optional.of(compared.getSimpleName());
  }

  /** Hadoop picks one API for a job's map side and one for its reduce side. */
  private void refuseMixedApis(PlannedSource source) {
    Optional<PlannedPart> partitioner =
        job.part(Role.PARTITIONER).filter(part -> !job.usesRanges());
    Optional<PlannedPart> format = job.part(Role.OUTPUT_FORMAT);
    refuseMixedApis(
        "map",
        Stream.of(source.mapper(), source.inputFormat(), job.isMapOnly() ? format : partitioner));
    refuseMixedApis("reduce", Stream.of(job.part(Role.REDUCER), format));
  }

  private void refuseMixedApis(String side, Stream<Optional<PlannedPart>> parts) {
    Map<Boolean, List<PlannedPart>> byAge =
        parts
            .flatMap(Optional::stream)
            .filter(part -> !part.isOfBothApis())
            .collect(Collectors.partitioningBy(PlannedPart::isOldApi));
    List<PlannedPart> old = byAge.getOrDefault(true, List.of());
    List<PlannedPart> current = byAge.getOrDefault(false, List.of());
    if (!old.isEmpty() && !current.isEmpty()) {
      refuse(
          old.get(0).at(),
          old.get(0)
              + " is of the old mapred API and "
              + current.get(0)
              + " of the new mapreduce API, but Hadoop runs a job's "
              + side
              + " side in one API; take both from the same");
    }
  }

  private void warnIfKeptFromStock() {
    if (plan.needsHosts(job) && StockStages.bySettings(job.conf()).containsKey(Stage.JOB)) {
      scope.warn(
          job.entry().at(),
          "job '"
              + job.name()
              + "' has typed hand-offs, several inputs, ranges, commands, on-error or an encoding, which stock Hadoop"
              + " lacks; it runs in mrspec's tasks, where a bad record fails it and is not skipped");
    }
  }

  private void refuse(Location at, String message) {
    scope.problems().add(at, "job '" + job.name() + "': " + message);
  }
}
