package io.mrspec.core.input;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** The lines that any input format gives a mapper, as blocks of one line each. */
final class ContextLines extends TextInput {
  private final MapContext<LongWritable, Text, ?, ?> context;
  private final Bytes line = new Bytes();
  private long lineCount;
  private long firstOffset;
  private int from;

  ContextLines(MapContext<LongWritable, Text, ?, ?> context, InputListener listener) {
    super(listener);
    this.context = context;
  }

  @Override
  boolean nextBlock() throws IOException {
    try {
      while (context.nextKeyValue()) {
        Text text = context.getCurrentValue();
        line.clear().append(text.getBytes(), 0, text.getLength()).append('\n').reserve(PADDING);
        if (lineCount++ == 0 && !startsFile()) {
          firstOffset = offsetOf(0);
        }
        from = 0;
        while (Utf8.isMark(line.array(), from, line.length())) {
          from += Utf8.MARK_BYTES;
        }
        if (isValid()
            || servesInvalid(
                text.getLength(),
                "the bytes are not valid UTF-8; for --encoding to apply, name no input-format")) {
          return true;
        }
      }
      return false;
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }

  @Override
  public byte[] bytes() {
    return line.array();
  }

  @Override
  public int from() {
    return from;
  }

  @Override
  public int to() {
    return line.length();
  }

  @Override
  public TextFile file() throws IOException {
    if (context.getInputSplit() instanceof FileSplit split) {
      return new TextFile(split.getPath(), context.getConfiguration());
    }
    throw new BadInputException("this mapper reads text files; give it an input format that does");
  }

  @Override
  public FilePart part() throws IOException {
    return new FilePart(file(), (FileSplit) context.getInputSplit(), listener()).openedAs(this);
  }

  @Override
  public boolean startsFile() {
    return !(context.getInputSplit() instanceof FileSplit split) || split.getStart() == 0;
  }

  @Override
  public boolean endsFile() {
    try {
      // Where it is not known, the safe answer is that another split may follow.
      return context.getInputSplit() instanceof FileSplit split
          && split.getStart() + split.getLength() >= file().length();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long offsetOf(int at) {
    try {
      return context.getCurrentKey().get() + at;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public long lineInSplit(int at) {
    return lineCount;
  }

  @Override
  long splitStart() {
    return firstOffset;
  }

  @Override
  public int droppedBytes() {
    return from;
  }

  @Override
  public long lineCount() {
    return lineCount;
  }

  @Override
  public void close() {}

  /** A format's record may have several lines, and so more marks. They are valid, and stay. */
  private boolean isValid() {
    int at = from;
    do {
      at = Utf8.firstInvalidOrMark(line.array(), at, line.length());
    } while (Utf8.isMark(line.array(), at, line.length()));
    return at == line.length();
  }
}
