package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Where a record of an input format lies, in words for the user.
 *
 * @param number counts the split's records, from 1
 */
record RecordPlace(FileSplit split, long number, Configuration conf) {
  /** As {@code file:line}, if each record is a line. */
  String asLine() throws IOException {
    return file().name() + ":" + line();
  }

  String asRecord() {
    String after = split.getStart() == 0 ? "" : " after byte " + split.getStart();
    return "record " + number + after + " of " + file().name();
  }

  void reject(String reason, String text, InputListener listener) throws IOException {
    String name = file().name();
    long start = split.getStart();
    if (start == 0 || !listener.wantsLines() || !KnownClasses.readsLines(conf)) {
      String after = start == 0 ? "" : " (counted from byte " + start + ")";
      listener.reject(new BadRecord(name, number, reason + after, text));
    } else if (!listener.rejectInSplit(
        new BadRecord(name, number + 1, reason, text), split.getPath(), start)) {
      listener.reject(new BadRecord(name, line(), reason, text));
    }
  }

  /** Hadoop's readers leave the line that their split starts in to the split before. */
  private long line() throws IOException {
    return split.getStart() == 0 ? number : file().linesBefore(split.getStart()) + 1 + number;
  }

  private TextFile file() {
    return new TextFile(split.getPath(), conf);
  }
}
