package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.spec.CounterName;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.SideFile;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** One job's sample: what its mappers wrote, and what the rest of the job makes of that. */
public final class JobSample {
  private final PlannedJob job;
  private final boolean inputIsExact;
  private final boolean serializesOutput;
  private final Mapping mapping;
  private final Reservoir reservoir;
  private final Routing routing;
  private final Tasks tasks;
  private final List<Recorder> mapOnlyOutputs = new ArrayList<>();
  private @Nullable List<SampledRecord> records;
  private @Nullable List<SampledRecord> sorted;
  private @Nullable List<SampledRecord> sortedWithEveryKey;
  private @Nullable Collection<SampledRecord> ofOtherKeys;
  private @Nullable Written output;

  JobSample(
      PreparedJob prepared,
      Supervisor supervisor,
      Effort effort,
      boolean inputIsExact,
      boolean serializesOutput)
      throws IOException, InterruptedException {
    this.job = prepared.planned();
    this.inputIsExact = inputIsExact;
    this.serializesOutput = serializesOutput;
    mapping = new Mapping(prepared, supervisor, effort);
    reservoir = new Reservoir(effort.records());
    routing = new Routing(job, reservoir);
    tasks = new Tasks(prepared, supervisor, mapping, routing.reducers());
    mapping.run(job.isMapOnly() ? this::openMapOnlyOutput : routing::open);
  }

  public PlannedJob job() {
    return job;
  }

  public Mapping mapping() {
    return mapping;
  }

  public Routing routing() {
    return routing;
  }

  public Tasks tasks() {
    return tasks;
  }

  /** Whether a run would serialize the job's result, so that the sample's has bytes too. */
  public boolean serializesOutput() {
    return serializesOutput;
  }

  /** Whether the mappers were given all that a run would give them. */
  public boolean hasWholeInput() {
    return inputIsExact && mapping.hasReadAll();
  }

  /** Whether the job's settings and side files are those of a run, not made from a sample. */
  public boolean hasRealSettings() {
    Stream<Template> options =
        job.parts().values().stream().flatMap(part -> part.options().values().stream());
    return inputIsExact
        || (job.sideFiles().stream().noneMatch(SideFile.Result.class::isInstance)
            && Stream.concat(job.settings().values().stream(), options)
                .allMatch(text -> text.counters().isEmpty()));
  }

  /** Whether the reducers are given all that a run would give them. */
  public boolean isWhole() {
    return hasWholeInput()
        && mapping.failure().isEmpty()
        && reservoir.hasKeptAll()
        && routing.reducers() <= Tasks.MAX_REDUCERS;
  }

  /** Whether the mappers wrote records that were too large to keep. */
  public boolean lacksLargeRecords() {
    return reservoir.hasPassedOver();
  }

  /** A fair share of the map output, in the order in which it was written. */
  public List<SampledRecord> mapped() {
    if (records == null) {
      records = reservoir.records();
    }
    return records;
  }

  /** {@link #mapped}, and a record of each other key that was seen. */
  public List<SampledRecord> mappedWithEveryKey() {
    return withOtherKeys(mapped());
  }

  /** {@link #mapped} in the job's sort order. It throws what the comparator throws. */
  public List<SampledRecord> sorted() throws IOException, InterruptedException {
    if (sorted == null) {
      sorted = sort(mapped());
    }
    return sorted;
  }

  public List<SampledRecord> sortedWithEveryKey() throws IOException, InterruptedException {
    if (sortedWithEveryKey == null) {
      sortedWithEveryKey = reservoir.hasKeptAll() ? sorted() : sort(withOtherKeys(sorted()));
    }
    return sortedWithEveryKey;
  }

  /** The job's result, with nothing combined unless {@link #reduce} was called first. */
  public Written output() throws IOException, InterruptedException {
    if (output != null) {
      return output;
    }
    if (!job.isMapOnly()) {
      return reduce(sorted());
    }
    List<SampledRecord> written = new ArrayList<>();
    mapOnlyOutputs.forEach(recorder -> written.addAll(recorder.records()));
    output = new Written(written, List.of(), Optional.empty());
    return output;
  }

  /**
   * Gives each reducer its share of some records, and takes what they write as the job's result.
   */
  public Written reduce(List<SampledRecord> shuffled) throws IOException, InterruptedException {
    List<Written> written = new ArrayList<>();
    for (var share :
        SampledRecord.divide(shuffled, record -> record.partition() % Tasks.MAX_REDUCERS)
            .entrySet()) {
      written.add(
          tasks.reduce(share.getKey(), share.getValue(), keptOfOutput(), mapping.counters()));
    }
    output = Written.by(written);
    return output;
  }

  /** Whether a reducer has been run and has failed, through no limit of the sample's. */
  public boolean reducerThrew() {
    return output != null && output.failed() && !output.wasCutShort();
  }

  /** What a counter came to on the sample, once the job's result is known. */
  long counter(CounterName name) {
    long written = output == null ? 0 : output.records().size();
    long counted = mapping.counters().findCounter(name.group(), name.name()).getValue();
    if (!name.group().equals(TaskCounter.class.getName())) {
      return counted;
    }
    return switch (name.name()) {
      case "MAP_INPUT_RECORDS" -> mapping.recordsRead();
      case "MAP_OUTPUT_RECORDS" -> job.isMapOnly() ? written : mapped().size();
      case "REDUCE_INPUT_RECORDS" -> mapped().size();
      case "REDUCE_OUTPUT_RECORDS" -> written;
      default -> counted;
    };
  }

  private ObjectEmitter.Target<Object, Object> openMapOnlyOutput(
      Sandbox sandbox, int source, int task) {
    Recorder recorder = new Recorder(keptOfOutput(), source, task, task);
    mapOnlyOutputs.add(recorder);
    return recorder;
  }

  private Recorder.Keeps keptOfOutput() {
    return serializesOutput ? Recorder.Keeps.BOTH : Recorder.Keeps.TEXT;
  }

  private List<SampledRecord> withOtherKeys(List<SampledRecord> kept) {
    List<SampledRecord> all = new ArrayList<>(kept);
    if (ofOtherKeys == null) {
      ofOtherKeys = reservoir.ofOtherKeys();
    }
    all.addAll(ofOtherKeys);
    return all;
  }

  private List<SampledRecord> sort(List<SampledRecord> unsorted)
      throws IOException, InterruptedException {
    List<SampledRecord> routed =
        job.usesRanges() && routing.reducers() > 1
            ? tasks.inRanges(unsorted, routing.reducers())
            : unsorted;
    try (Sandbox sandbox = tasks.open()) {
      return RecordOrder.sorted(routed, KeyOrder.sortOf(sandbox.conf()));
    }
  }
}
