package io.mrspec.launcher.plan;

import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ColumnLists;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Template;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;

/**
 * One job, with its classes loaded and its types known.
 *
 * @param conf what a hand-written driver would have set; to be copied, never changed
 * @param parts all but mappers and input formats, as they stand after {@code configure}
 * @param reducers empty if the launcher is to pick the number
 * @param waitsFor the jobs whose records, files or counters it needs
 * @param settings those from the spec and the command, by key
 * @param replanner if the job was planned with 1 for a counter or a round that is not known yet
 */
public record PlannedJob(
    JobEntry entry,
    JobConf conf,
    List<PlannedSource> sources,
    Map<Role, PlannedPart> parts,
    RecordTypes mapOutput,
    RecordTypes output,
    OptionalInt reducers,
    List<SideFile> sideFiles,
    List<String> waitsFor,
    Map<String, Template> settings,
    Optional<Replanner> replanner) {

  public PlannedJob {
    sources = List.copyOf(sources);
    parts = Collections.unmodifiableMap(new TreeMap<>(parts));
    sideFiles = List.copyOf(sideFiles);
    waitsFor = List.copyOf(waitsFor);
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  /** Plans a job again, {@code configure} and all. */
  public interface Replanner {
    PlannedJob plan(Function<Template, String> fill) throws IOException;
  }

  /** The job as it is to run, now that its counters and its round are known. */
  public PlannedJob filledBy(Function<Template, String> fill) throws IOException {
    return replanner.isPresent() ? replanner.get().plan(fill) : this;
  }

  public String name() {
    return entry.name();
  }

  /** The columns of its result, if that is rows and they are known. */
  public Optional<List<Column>> columns() {
    return ColumnLists.read(conf, ColumnLists.RESULT);
  }

  /** The same for what one of its sources gives. */
  public Optional<List<Column>> columnsOf(int source) {
    return ColumnLists.read(conf, ColumnLists.ofInput(source));
  }

  /** Whether its spec leaves out a law. */
  public boolean skips(String law) {
    return entry.checks().skip().stream().anyMatch(skipped -> skipped.value().equals(law));
  }

  public boolean isMapOnly() {
    return reducers.orElse(1) == 0;
  }

  public Optional<PlannedPart> part(Role role) {
    return Optional.ofNullable(parts.get(role));
  }

  /** The class of its part in a role, or {@code Object} if it has none. */
  public Class<?> typeOf(Role role) {
    PlannedPart part = parts.get(role);
    return part == null ? Object.class : part.type();
  }

  /** Whether its part in a role is of a class, or of a subclass. */
  public boolean has(Role role, Class<?> base) {
    return base.isAssignableFrom(typeOf(role));
  }

  /** Whether its files are tables, written by the output format {@code table}. */
  public boolean writesTable() {
    return typeOf(Role.OUTPUT_FORMAT) == TableOutputFormat.class;
  }

  /** Its parts, with the mappers and input formats of its sources. */
  Stream<PlannedPart> allParts() {
    return Stream.concat(
        sources.stream()
            .flatMap(
                source -> Stream.concat(source.inputFormat().stream(), source.mapper().stream())),
        parts.values().stream());
  }

  /** Whether any of its parts starts a program. */
  public boolean runsCommands() {
    return allParts().anyMatch(PlannedPart::runsCommand);
  }

  /** Whether the partitioner wants split points. */
  public boolean usesRanges() {
    return has(Role.PARTITIONER, RangePartitioner.class);
  }

  /**
   * The source that reads the round before, from the second round on: the first that reads a job,
   * or else the first. There is none if the job takes its own result as a side file instead.
   */
  public Optional<PlannedSource> carriedSource() {
    if (entry.repeat().isEmpty() || sideFiles.stream().anyMatch(file -> file.isResultOf(name()))) {
      return Optional.empty();
    }
    return sources.stream()
        .filter(source -> !source.from().isEmpty())
        .findFirst()
        .or(() -> sources.stream().findFirst());
  }
}
