package io.mrspec.core.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * The records of Hadoop's {@code TextInputFormat} on its default settings: lines as they are
 * stored, with nothing checked. It finds their ends eight bytes at a time, and unpacks on another
 * thread.
 */
public final class RawLines extends RecordReader<LongWritable, Text> {
  private static final int BLOCK_BYTES = 1 << 16;

  private final FileSplit split;
  private final @Nullable CompressionCodec codec;
  private final LongWritable offset = new LongWritable();
  private final Text line = new Text();
  private final byte[] block = new byte[BLOCK_BYTES];
  private @Nullable FSDataInputStream stored;
  private InputStream text = InputStream.nullInputStream();
  private long blockOffset;
  private long lastStart;
  private int at;
  private int filled;
  private boolean isOnLine;

  private RawLines(FileSplit split, @Nullable CompressionCodec codec) {
    this.split = split;
    this.codec = codec;
  }

  /** A reader of the split, unless its codec makes Hadoop count offsets in a way of its own. */
  public static Optional<RawLines> of(FileSplit split, Configuration conf) {
    CompressionCodec codec = Compression.hadoopsCodec(split.getPath(), conf).orElse(null);
    return codec instanceof SplittableCompressionCodec || (codec != null && split.getStart() > 0)
        ? Optional.empty()
        : Optional.of(new RawLines(split, codec));
  }

  @Override
  public void initialize(InputSplit same, TaskAttemptContext context) throws IOException {
    stored = split.getPath().getFileSystem(context.getConfiguration()).open(split.getPath());
    text = stored;
    blockOffset = split.getStart();
    lastStart = codec == null ? blockOffset + split.getLength() : Long.MAX_VALUE;
    if (codec != null) {
      text = codec.createInputStream(stored);
      text = split.getLength() >= TextRange.READ_AHEAD_FROM_BYTES ? new ReadAhead(text) : text;
    } else if (blockOffset > 0) {
      stored.seek(blockOffset);
      // The split before has the line that this one starts in.
      readLine(null);
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    long start = blockOffset + at;
    offset.set(start);
    isOnLine = start <= lastStart && readLine(line);
    if (isOnLine && start == 0 && Utf8.isMark(line.getBytes(), 0, line.getLength())) {
      line.set(line.copyBytes(), Utf8.MARK_BYTES, line.getLength() - Utf8.MARK_BYTES);
      // A mark alone is no line.
      isOnLine = blockOffset + at > Utf8.MARK_BYTES;
    }
    return isOnLine;
  }

  @Override
  public @Nullable LongWritable getCurrentKey() {
    return isOnLine ? offset : null;
  }

  @Override
  public @Nullable Text getCurrentValue() {
    return isOnLine ? line : null;
  }

  @Override
  public float getProgress() throws IOException {
    long position = codec == null || stored == null ? blockOffset + at : stored.getPos();
    return Math.min(1, (float) (position - split.getStart()) / Math.max(1, split.getLength()));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** False if no byte is left. */
  private boolean readLine(@Nullable Text into) throws IOException {
    if (at == filled && !refill()) {
      return false;
    }
    int end = Lines.end(block, at, filled);
    if (into != null) {
      into.set(block, at, end - at);
    }
    while (end == filled) {
      if (!refill()) {
        return true;
      }
      end = Lines.end(block, 0, filled);
      if (into != null) {
        into.append(block, 0, end);
      }
    }
    at = end + 1;
    if (block[end] == '\r' && (at < filled || refill()) && block[at] == '\n') {
      at++;
    }
    return true;
  }

  /** One read only: a failure must not take lines with it, since a mapper may catch it. */
  private boolean refill() throws IOException {
    int count = text.read(block);
    blockOffset += filled;
    at = 0;
    filled = Math.max(0, count);
    return filled > 0;
  }
}
