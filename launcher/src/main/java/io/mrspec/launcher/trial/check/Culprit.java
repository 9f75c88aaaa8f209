package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.ReducersSpec;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.trial.sample.Item;
import java.util.Optional;

/** The class that a finding blames, and the line of the spec that brought it in. */
record Culprit(String name, Location at) {
  static Culprit of(PlannedPart part) {
    return new Culprit(part.toString(), part.at());
  }

  /** The job's part in a role, or whatever Hadoop uses in its place. */
  static Culprit of(PlannedJob job, Role role) {
    Optional<PlannedPart> part = job.part(role);
    if (part.isPresent()) {
      return of(part.get());
    }
    String key = job.mapOutput().key().map(Class::getName).orElse("the key");
    return switch (role) {
      case SORT -> new Culprit("the order of " + key, mapper(job, 0).at());
      case GROUPING -> of(job, Role.SORT);
      case PARTITIONER ->
          new Culprit(
              "the default partitioner, by the hashCode of " + key + ",",
              job.entry().reducers().map(ReducersSpec::at).orElse(job.entry().at()));
      default -> new Culprit("the default " + role.key(), job.entry().at());
    };
  }

  static Culprit mapper(PlannedJob job, int source) {
    PlannedSource planned = job.sources().get(source);
    return planned
        .mapper()
        .map(Culprit::of)
        .orElse(new Culprit("the default mapper", planned.at()));
  }

  /** The part that writes the job's result. */
  static Culprit writer(PlannedJob job, int source) {
    return job.part(Role.REDUCER).map(Culprit::of).orElse(mapper(job, source));
  }

  /** A key or value class that this part writes. */
  Culprit writing(Item item) {
    return new Culprit(item.type(), at);
  }
}
