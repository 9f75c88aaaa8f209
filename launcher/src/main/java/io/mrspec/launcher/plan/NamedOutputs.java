package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.NamedOutputSpec;
import io.mrspec.core.spec.PartSpec;
import io.mrspec.launcher.job.PartKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;

/** Declares a job's {@code named-outputs} to {@code MultipleOutputs}, of which each API has one. */
final class NamedOutputs {
  private final Planner.Scope scope;
  private final JobDraft draft;
  private final List<PlannedPart> declared = new ArrayList<>();

  NamedOutputs(Planner.Scope scope, JobDraft draft, Optional<PlannedPart> mainFormat) {
    mainFormat.ifPresent(declared::add);
    this.scope = scope;
    this.draft = draft;
  }

  /** {@code writers} are the job's mappers and its reducer. */
  void declare(List<NamedOutputSpec> outputs, List<PlannedPart> writers) {
    List<Boolean> apis =
        writers.isEmpty()
            ? List.of(false)
            : writers.stream().map(PlannedPart::isOldApi).distinct().toList();
    for (NamedOutputSpec output : outputs) {
      PartSpec named = output.format().orElse(new PartSpec("text", Map.of(), output.name().at()));
      List<PlannedPart> formats =
          apis.stream()
              .flatMap(isOld -> scope.parts().resolve(Role.OUTPUT_FORMAT, named, isOld).stream())
              .distinct()
              .toList();
      for (PlannedPart format : formats) {
        if (!apis.contains(format.isOldApi())) {
          refuse(output, format + " is not of the same API as the job's mapper or reducer");
        } else if (output.isMulti() && !apis.contains(true)) {
          refuse(output, "'multi' is for the old API; in the new one, give write() a base path");
        } else if (declared.stream().anyMatch(other -> optionsClash(format, other))) {
          refuse(
              output,
              format
                  + " has one set of options in a job, and another output gives it others; write this one in a job of its own");
        } else {
          declared.add(format);
          declare(output, format);
        }
      }
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // the format fits its role
  private void declare(NamedOutputSpec output, PlannedPart format) {
    RecordTypes stated = scope.parts().load(output.types());
    JobConf conf = draft.conf();
    Class<?> key = stated.key().orElseGet(() -> PartKeys.outputKey(conf));
    Class<?> value = stated.value().orElseGet(() -> PartKeys.outputValue(conf));
    Class type = format.type();
    String name = output.name().value();
    format.applyOptions(conf, draft::fill);
    try {
      if (!format.isOldApi()) {
        MultipleOutputs.addNamedOutput(draft.job(), name, type, key, value);
      } else if (output.isMulti()) {
        org.apache.hadoop.mapred.lib.MultipleOutputs.addMultiNamedOutput(
            conf, name, type, key, value);
      } else {
        org.apache.hadoop.mapred.lib.MultipleOutputs.addNamedOutput(conf, name, type, key, value);
      }
    } catch (IllegalArgumentException e) {
      refuse(output, "Hadoop wants a name of its own, of letters and digits alone, and not 'part'");
    }
  }

  /** All of a job's outputs read their options from its one configuration. */
  private boolean optionsClash(PlannedPart one, PlannedPart other) {
    return one.optionsType().isPresent()
        && one.optionsType().equals(other.optionsType())
        && !optionsOf(one).equals(optionsOf(other));
  }

  private Map<String, Object> optionsOf(PlannedPart format) {
    Map<String, Object> values = new HashMap<>();
    format.options().forEach((name, value) -> values.put(name, value.value(draft::fill)));
    return values;
  }

  private void refuse(NamedOutputSpec output, String reason) {
    scope
        .problems()
        .add(output.name().at(), "named output '" + output.name().value() + "': " + reason);
  }
}
