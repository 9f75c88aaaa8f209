package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Walks another cursor on a thread of its own, some blocks of records ahead. */
final class AheadCursor extends RecordCursor implements Closeable {
  private static final int BLOCKS = 3;
  private static final int BLOCK_BYTES = 1 << 18;

  private final RecordCursor source;
  private final ExecutorService walker =
      Executors.newSingleThreadExecutor(org.apache.hadoop.util.Daemon::new);
  private final Deque<Future<Bytes>> coming = new ArrayDeque<>();
  private Bytes current = new Bytes();

  private int blockEnd;

  /**
   * Belongs to the walking thread, which must seldom touch it: the other writes to this cache line.
   */
  private boolean sourceHasMore = true;

  AheadCursor(RecordCursor source) {
    this.source = source;
    for (int block = 1; block < BLOCKS; block++) {
      refill(new Bytes());
    }
  }

  @Override
  boolean next() throws IOException {
    if (end == blockEnd && !nextBlock()) {
      return false;
    }
    moveTo(end);
    return true;
  }

  @Override
  public void close() {
    walker.shutdownNow();
  }

  private boolean nextBlock() throws IOException {
    try {
      refill(current);
      current = coming.removeFirst().get();
    } catch (ExecutionException e) {
      throw new IOException(Objects.requireNonNullElse(e.getCause(), e).toString(), e.getCause());
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    }
    bytes = current.array();
    end = 0;
    blockEnd = current.length();
    return blockEnd > 0;
  }

  private void refill(Bytes block) {
    coming.add(walker.submit(() -> fill(block.clear())));
  }

  private Bytes fill(Bytes block) throws IOException {
    RecordCursor records = source;
    boolean hasMore = sourceHasMore;
    while (hasMore && block.length() < BLOCK_BYTES && (hasMore = records.next())) {
      block.append(records.bytes, records.start, records.end);
    }
    sourceHasMore = hasMore;
    return block;
  }
}
