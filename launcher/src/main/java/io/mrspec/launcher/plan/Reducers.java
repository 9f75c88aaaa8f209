package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.FixedPartitions;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.ReducersSpec;
import io.mrspec.launcher.usercode.TaskFailure;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;

/** Settles a job's number of reducers, and holds it against the partitioner's own. */
final class Reducers {
  private final Planner.Scope scope;
  private final JobEntry entry;
  private final JobConf conf;

  Reducers(Planner.Scope scope, JobEntry entry, JobConf conf) {
    this.scope = scope;
    this.entry = entry;
    this.conf = conf;
  }

  /**
   * The number, or none if it depends on the input. With {@code auto}, adds the range partitioner.
   */
  OptionalInt settle(OptionalInt given, Map<Role, PlannedPart> parts) {
    boolean isAuto = entry.reducers().filter(reducers -> reducers.count().isEmpty()).isPresent();
    Location at = entry.reducers().map(ReducersSpec::at).orElse(entry.at());
    if (isAuto && given.orElse(1) > 0 && !parts.containsKey(Role.PARTITIONER)) {
      PlannedPart range =
          new PlannedPart(
              Role.PARTITIONER,
              Catalogue.RANGE.name(),
              Catalogue.RANGE.type(),
              Optional.empty(),
              Map.of(),
              at);
      range.applyTo(conf, PartResolver::provisional);
      parts.put(Role.PARTITIONER, range);
    }
    PlannedPart partitioner = parts.get(Role.PARTITIONER);
    OptionalInt declared = partitioner == null ? OptionalInt.empty() : declaredCount(partitioner);
    OptionalInt count =
        given.isPresent() ? given : declared.isPresent() || isAuto ? declared : OptionalInt.of(1);
    if (partitioner != null && count.isPresent()) {
      compare(count.getAsInt(), declared, partitioner, at);
    }
    conf.setNumReduceTasks(count.orElse(1));
    return count;
  }

  private OptionalInt declaredCount(PlannedPart partitioner) {
    if (!FixedPartitions.class.isAssignableFrom(partitioner.type())) {
      return OptionalInt.empty();
    }
    try {
      return OptionalInt.of(
          ((FixedPartitions) ReflectionUtils.newInstance(partitioner.type(), conf))
              .partitionCount());
    } catch (RuntimeException | LinkageError e) {
      scope
          .problems()
          .add(partitioner.at(), TaskFailure.of(e, partitioner.toString(), "").explanation());
      return OptionalInt.empty();
    }
  }

  private void compare(int count, OptionalInt declared, PlannedPart partitioner, Location at) {
    String job = "job '" + entry.name() + "' has ";
    boolean isRange = RangePartitioner.class.isAssignableFrom(partitioner.type());
    int partitions = declared.orElse(count);
    if (count == 1 && !isRange && declared.orElse(2) > 1) {
      scope.warn(
          at, job + "1 reducer, so Hadoop skips its " + partitioner + " and writes one file");
    } else if (count > 1 && count < partitions) {
      scope
          .problems()
          .add(
              at,
              job
                  + count
                  + " reducers, but its "
                  + partitioner
                  + " has "
                  + partitions
                  + " partitions; give it "
                  + partitions
                  + " reducers, or 1");
    } else if (count > partitions) {
      scope.warn(
          at,
          job
              + count
              + " reducers, but its "
              + partitioner
              + " has "
              + partitions
              + " partitions, so "
              + (count - partitions)
              + " of the files will be empty");
    }
  }
}
