package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The lines of validated text blocks, with their byte offsets as keys, as Hadoop's reader has. */
final class LineReader extends RecordReader<Object, Object> {
  private final TextInput input;

  private final LongWritable offset = new LongWritable();
  private final Text line = new Text();
  private int start = -1;
  private int next;
  private int blockEnd;

  LineReader(TextInput input) {
    this.input = input;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() throws IOException {
    if (next == blockEnd) {
      start = -1;
      if (!input.next()) {
        return false;
      }
      next = input.from();
      blockEnd = input.to();
    }
    byte[] bytes = input.bytes();
    start = next;
    int end = Lines.end(bytes, start, blockEnd);
    next = Lines.next(bytes, end, blockEnd);
    line.set(bytes, start, end - start);
    // Mappers know the first line by its key 0, with a byte order mark before it or not.
    offset.set(input.offsetOf(start) - (start == input.from() ? input.droppedBytes() : 0));
    return true;
  }

  @Override
  public Object getCurrentKey() {
    return offset;
  }

  @Override
  public Object getCurrentValue() {
    return line;
  }

  @Override
  public float getProgress() {
    return input.progress();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  void reject(String reason) throws IOException {
    input.reject(start, Lines.end(input.bytes(), start, blockEnd), reason);
  }

  /** The current line as {@code file:line}, or nothing between lines. */
  String place() throws IOException {
    long number = start < 0 ? -1 : input.lineOf(start);
    return number < 0 ? "" : input.file().name() + (number == 0 ? "" : ":" + number);
  }
}
