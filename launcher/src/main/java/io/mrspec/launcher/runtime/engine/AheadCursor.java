package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.ahead.Prefetcher;
import io.mrspec.core.record.Bytes;
import java.io.Closeable;
import java.io.IOException;

/** Walks another cursor on a thread of its own, some blocks of records ahead. */
final class AheadCursor extends RecordCursor implements Closeable {
  private static final int BLOCKS = 3;
  private static final int BLOCK_BYTES = 1 << 18;

  private final RecordCursor source;
  private final Prefetcher blocks;

  private int blockEnd;

  /**
   * Belongs to the walking thread, which must seldom touch it: the other writes to this cache line.
   */
  private boolean sourceHasMore = true;

  AheadCursor(RecordCursor source) {
    this.source = source;
    blocks = new Prefetcher(BLOCKS, this::fill);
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
    blocks.stop(() -> {});
  }

  private boolean nextBlock() throws IOException {
    Bytes current = blocks.next();
    bytes = current.array();
    end = 0;
    blockEnd = current.length();
    return blockEnd > 0;
  }

  private void fill(Bytes block) throws IOException {
    RecordCursor records = source;
    boolean hasMore = sourceHasMore;
    while (hasMore && block.length() < BLOCK_BYTES && (hasMore = records.next())) {
      block.append(records.bytes, records.start, records.end);
    }
    sourceHasMore = hasMore;
  }
}
