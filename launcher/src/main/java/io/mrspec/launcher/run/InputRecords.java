package io.mrspec.launcher.run;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.report.JobResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Counts the records of a run's input from its jobs' counters, and those of each file once. */
final class InputRecords {
  private InputRecords() {}

  /**
   * Empty until every job that reads input has finished a round. Counters don't tell files apart,
   * so a job that shares only some of its files with others adds in proportion to their bytes.
   */
  static OptionalLong of(Plan plan, FinishedJobs finished) {
    List<PlannedJob> readers = new ArrayList<>();
    for (PlannedJob job : plan.jobs()) {
      if (job.sources().stream().anyMatch(source -> source.from().isEmpty())) {
        if (finished.first(job.name()).isEmpty()) {
          return OptionalLong.empty();
        }
        readers.add(job);
      }
    }
    readers.sort(Comparator.comparing(InputRecords::bytesOf).reversed());
    Set<Path> counted = new HashSet<>();
    long records = 0;
    for (PlannedJob job : readers) {
      long newBytes = 0;
      for (FileStatus file : filesOf(job)) {
        newBytes += counted.add(file.getPath()) ? file.getLen() : 0;
      }
      long bytes = bytesOf(job);
      long read = readBy(job, finished);
      records += newBytes == bytes ? read : Math.round((double) read * newBytes / bytes);
    }
    return OptionalLong.of(records);
  }

  private static long readBy(PlannedJob job, FinishedJobs finished) {
    JobResult result = finished.first(job.name()).orElseThrow().result();
    long records = result.counter(TaskCounter.MAP_INPUT_RECORDS);
    boolean countsAllLines = false;
    for (PlannedSource source : job.sources()) {
      countsAllLines |=
          source
              .mapper()
              .filter(mapper -> BlockMapper.class.isAssignableFrom(mapper.type()))
              .isPresent();
      for (String giver : source.from()) {
        records -= finished.last(giver).result().recordsOut();
      }
    }
    long neverMapped =
        countsAllLines
            ? 0
            : BadRecords.countOf(result)
                - result.counter(TaskSettings.COUNTER_GROUP, TaskSettings.REJECTED_BY_MAPPER);
    return Math.max(0, records + neverMapped);
  }

  private static long bytesOf(PlannedJob job) {
    return filesOf(job).stream().mapToLong(FileStatus::getLen).sum();
  }

  private static List<FileStatus> filesOf(PlannedJob job) {
    return job.sources().stream()
        .flatMap(source -> source.files().stream())
        .flatMap(input -> input.files().stream())
        .toList();
  }
}
