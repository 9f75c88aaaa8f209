package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.usercode.TaskFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a task wrote on a sample.
 *
 * @param diverted what it wrote to other outputs than the job's own
 * @param failure what it threw after that, if it did
 */
public record Written(
    List<SampledRecord> records, List<SampledRecord> diverted, Optional<TaskFailure> failure) {
  /** What several tasks wrote, one after the other. */
  public static Written by(List<Written> tasks) {
    List<SampledRecord> records = new ArrayList<>();
    List<SampledRecord> diverted = new ArrayList<>();
    Optional<TaskFailure> failure = Optional.empty();
    for (Written task : tasks) {
      records.addAll(task.records);
      diverted.addAll(task.diverted);
      failure = failure.isPresent() ? failure : task.failure;
    }
    return new Written(records, diverted, failure);
  }

  public boolean failed() {
    return failure.isPresent();
  }

  /** Whether the task was stopped for writing too much, which says nothing against it. */
  public boolean wasCutShort() {
    return failure.isPresent() && SampleFullException.caused(failure.get());
  }

  /** Everything that was written, to whichever output, as lines of text. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (List<SampledRecord> output : List.of(records, diverted)) {
      for (SampledRecord record : output) {
        lines.add(record.line());
      }
    }
    return lines;
  }
}
