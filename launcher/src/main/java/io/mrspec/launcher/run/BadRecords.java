package io.mrspec.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.text.Counts;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.BadRecordLimit;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.report.JobResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.hadoop.fs.FileStatus;

/** The bad records of a run. One that several jobs, inputs or rounds have read counts once. */
final class BadRecords {
  private final Plan plan;

  /** The finished jobs that have any. */
  private final List<FinishedJob> jobs = new ArrayList<>();

  private final Map<Long, Integer> counted = new HashMap<>();
  private int countedJobs;
  private long distinct;
  private long sum;
  private long atLeast;

  BadRecords(Plan plan) {
    this.plan = plan;
  }

  static long countOf(JobResult job) {
    return job.counter(TaskSettings.COUNTER_GROUP, TaskSettings.BAD_RECORDS);
  }

  synchronized void add(FinishedJob job) {
    long count = countOf(job.result());
    if (count > 0) {
      jobs.add(job);
      sum += count;
      atLeast = Math.max(atLeast, count / plan.job(job.result().name()).sources().size());
    }
  }

  synchronized boolean isEmpty() {
    return sum == 0;
  }

  synchronized long count() throws IOException {
    if (atLeast == sum) {
      return sum;
    }
    for (; countedJobs < jobs.size(); countedJobs++) {
      readNew(jobs.get(countedJobs), counted, line -> distinct++);
    }
    return distinct;
  }

  /** Each task knows only its own. A share can be judged once the input has been counted. */
  synchronized void requireWithinLimit(OptionalLong inputRecords) throws IOException {
    BadRecordLimit limit = plan.request().maxBadRecords();
    long allowed =
        inputRecords.isPresent() ? limit.among(inputRecords.getAsLong()) : limit.atMost();
    if (sum <= allowed || (atLeast <= allowed && count() <= allowed)) {
      return;
    }
    FinishedJob last = jobs.get(jobs.size() - 1);
    // Where one job alone has too many, they may be more than can be told apart in memory.
    String count =
        atLeast > allowed && atLeast < sum
            ? "at least " + Counts.of(atLeast, "bad record")
            : Counts.of(count(), "bad record");
    String share =
        limit instanceof BadRecordLimit.Share of
            ? " ("
                + of.percent().toPlainString()
                + "% of "
                + Counts.of(inputRecords.getAsLong(), "record")
                + ")"
            : "";
    throw new RunFailedException(
        "job '"
            + last.result().label()
            + "' failed: the run has "
            + count
            + ", but --max-bad-records allows "
            + Counts.of(allowed)
            + share
            + ". One of them:\n"
            + RejectedLine.firstIn(filesOf(last).get(0).getPath(), plan.conf()).asError(),
        null);
  }

  /** Gives each one as the first of these jobs has it. */
  synchronized void list(List<FinishedJob> inOrder, RejectedLine.Taker taker) throws IOException {
    Map<Long, Integer> listed = new HashMap<>();
    boolean hasRepeats = count() < sum;
    for (FinishedJob job : inOrder) {
      if (hasRepeats) {
        readNew(job, listed, taker);
        continue;
      }
      for (FileStatus file : filesOf(job)) {
        RejectedLine.readAll(file.getPath(), plan.conf(), taker);
      }
    }
  }

  /**
   * A task reads a line once, so what it lists twice is two records. Where a line's place is not
   * known, the same holds of the whole job.
   *
   * @param seen for the hash of each identity, the most records that have had it
   */
  private void readNew(FinishedJob job, Map<Long, Integer> seen, RejectedLine.Taker taker)
      throws IOException {
    Map<Long, Integer> inJob = new HashMap<>();
    for (FileStatus file : filesOf(job)) {
      Map<Long, Integer> inTask = new HashMap<>();
      RejectedLine.readAll(
          file.getPath(),
          plan.conf(),
          line -> {
            Long hash = MurmurHash3.hash128x64(line.identity().getBytes(UTF_8))[0];
            int times = (line.hasTruePlace() ? inTask : inJob).merge(hash, 1, Integer::sum);
            if (times > seen.getOrDefault(hash, 0)) {
              seen.put(hash, times);
              taker.take(line);
            }
          });
    }
  }

  private List<FileStatus> filesOf(FinishedJob job) throws IOException {
    return JobFolder.list(job.folder().rejected(), plan.conf());
  }
}
