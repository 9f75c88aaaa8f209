package io.mrspec.launcher.runtime.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.InputListener;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.TaskSettings;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Sets bad records aside and gathers notes, for the launcher to read once the job has succeeded.
 */
final class TaskListener implements InputListener, Closeable {
  private final TaskAttemptContext context;
  private final JobFolder folder;
  private final long allowance;
  private final List<TaskNote> notes = new ArrayList<>();
  private final SplitLines splitLines = new SplitLines();
  private @Nullable OutputStream rejected;
  private long badRecords;
  private long missingValues;

  TaskListener(TaskAttemptContext context) {
    this.context = context;
    folder = TaskSettings.folder(context.getConfiguration());
    allowance = TaskSettings.badRecordAllowance(context.getConfiguration());
  }

  @Override
  public void reject(BadRecord record) throws IOException {
    if (badRecords >= allowance) {
      String advice =
          allowance == 0
              ? "To set such records aside and go on, raise --max-bad-records."
              : "That is more bad records than --max-bad-records allows.";
      throw new BadInputException(record.toException().getMessage() + "\n" + advice);
    }
    setAside(record, Long.toString(record.line()));
  }

  @Override
  public boolean rejectInSplit(BadRecord record, Path file, long splitStart) throws IOException {
    if (badRecords >= allowance) {
      return false;
    }
    setAside(record, splitLines.provisional(file, splitStart, record.line()));
    return true;
  }

  @Override
  public void splitEnded(Path file, long start, long end, long lineEnds) {
    if (allowance > 0) {
      splitLines.count(file, start, end, lineEnds);
    }
  }

  private void setAside(BadRecord record, String number) throws IOException {
    badRecords++;
    if (rejected == null) {
      rejected = new AttemptFile(folder.rejected(), context).create();
    }
    String line =
        String.join(
            "\t", oneCell(record.file()), number, oneCell(record.reason()), oneLine(record.text()));
    rejected.write((line + "\n").getBytes(UTF_8));
  }

  @Override
  public void note(String message) {
    notes.add(new TaskNote(message, false));
  }

  @Override
  public void failIfNoRecords(String message) {
    notes.add(new TaskNote(message, true));
  }

  @Override
  public void countMissing(long count) {
    missingValues += count;
  }

  void commit() throws IOException {
    context.getCounter(TaskSettings.COUNTER_GROUP, TaskSettings.BAD_RECORDS).increment(badRecords);
    context
        .getCounter(TaskSettings.COUNTER_GROUP, TaskSettings.MISSING_VALUES)
        .increment(missingValues);
    splitLines.commit(folder, context);
    if (rejected != null) {
      close();
      new AttemptFile(folder.rejected(), context).commit();
    }
    if (!notes.isEmpty()) {
      AttemptFile file = new AttemptFile(folder.notes(), context);
      try (FSDataOutputStream out = file.create()) {
        TaskNote.write(notes, out);
      }
      file.commit();
    }
  }

  @Override
  public void close() throws IOException {
    if (rejected != null) {
      rejected.close();
      rejected = null;
    }
  }

  private static String oneLine(String text) {
    return text.replace("\r", "\\r").replace("\n", "\\n");
  }

  private static String oneCell(String text) {
    return oneLine(text).replace("\t", "\\t");
  }
}
