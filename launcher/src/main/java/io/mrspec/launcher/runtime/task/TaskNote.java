package io.mrspec.launcher.runtime.task;

import io.mrspec.launcher.job.JobFolder;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.Text;

/**
 * Something that a task has to tell the user.
 *
 * @param failsIfNoRecords it is an error if the job found no record at all, and else only a note
 */
public record TaskNote(String message, boolean failsIfNoRecords) {
  /** The notes of all of a job's tasks. */
  public static List<TaskNote> read(JobFolder folder, Configuration conf) throws IOException {
    List<TaskNote> notes = new ArrayList<>();
    for (FileStatus file : JobFolder.list(folder.notes(), conf)) {
      try (FSDataInputStream in = file.getPath().getFileSystem(conf).open(file.getPath())) {
        for (int count = in.readInt(); count > 0; count--) {
          notes.add(new TaskNote(Text.readString(in), in.readBoolean()));
        }
      }
    }
    return notes;
  }

  public static void write(List<TaskNote> notes, DataOutput out) throws IOException {
    out.writeInt(notes.size());
    for (TaskNote note : notes) {
      Text.writeString(out, note.message);
      out.writeBoolean(note.failsIfNoRecords);
    }
  }
}
