package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that can go back to a mark, for reducers that use {@code MarkableIterator}. What passes
 * after the mark is kept in memory, and past a limit in a temporary file.
 */
final class Replay extends RecordCursor {
  private static final int MEMORY_BYTES = 8 << 20;

  private final RecordCursor source;
  private final Deque<RecordCursor> pending = new ArrayDeque<>();
  private final List<Stretch> kept = new ArrayList<>();
  private Bytes keeping = new Bytes();
  private @Nullable FileChannel overflow;
  private boolean marked;
  private long keptCount;
  private long repeated;

  /** Opens a stretch of kept records. */
  private interface Stretch {
    RecordCursor open();
  }

  Replay(RecordCursor source) {
    this.source = source;
    moveTo(source);
  }

  @Override
  boolean next() throws IOException {
    while (!pending.isEmpty() && !pending.getFirst().next()) {
      pending.removeFirst();
    }
    if (pending.isEmpty() && !source.next()) {
      return false;
    }
    moveTo(pending.isEmpty() ? source : pending.getFirst());
    if (marked) {
      keepCurrent();
    }
    return true;
  }

  /** Starts keeping from the record that was last decoded, then the one at which this points. */
  void mark(Writable key, Writable value, boolean hasCurrent) throws IOException {
    forget();
    marked = true;
    new RecordEncoder(keeping, key.getClass(), value.getClass(), "the marked").append(key, value);
    keptCount = 1;
    if (hasCurrent) {
      keepCurrent();
    }
  }

  /** Makes all that was kept come again, and be kept again. False if there is no mark. */
  boolean rewind(boolean hasCurrent) {
    if (marked) {
      Bytes tail = keeping;
      kept.add(() -> inMemory(tail));
      for (int index = kept.size() - 1; index >= 0; index--) {
        pending.addFirst(kept.get(index).open());
      }
      // The last one kept has been looked at, but not yet handed out.
      repeated += keptCount - (hasCurrent ? 1 : 0);
      startKeeping();
    }
    return marked;
  }

  void forget() {
    if (marked) {
      startKeeping();
      marked = false;
    }
  }

  /** How many records have been handed out more than once. */
  long repeated() {
    return repeated;
  }

  private void startKeeping() {
    kept.clear();
    keeping = new Bytes();
    keptCount = 0;
  }

  private void keepCurrent() throws IOException {
    keeping.append(bytes, start, end);
    keptCount++;
    if (keeping.length() >= MEMORY_BYTES) {
      FileChannel file = overflowFile();
      Segment segment =
          new Segment(
              new File("marked values"),
              0,
              file.size(),
              file.size() + keeping.length(),
              0,
              0,
              false);
      Channels.newOutputStream(file).write(keeping.array(), 0, keeping.length());
      kept.add(() -> new SegmentCursor(file, segment, 1 << 12, unused -> {}));
      keeping.clear();
    }
  }

  /** The file has no name once it is open, and goes when this object does. */
  private FileChannel overflowFile() throws IOException {
    if (overflow == null) {
      overflow =
          FileChannel.open(
              Files.createTempFile("mrspec-marked", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return overflow;
  }

  private static RecordCursor inMemory(Bytes records) {
    return new BlockCursor().over(records.array(), 0, records.length());
  }
}
