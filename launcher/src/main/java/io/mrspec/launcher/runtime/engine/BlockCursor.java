package io.mrspec.launcher.runtime.engine;

/** Walks the records that lie one after another in some bytes. */
final class BlockCursor extends RecordCursor {
  private int to;

  /** Starts again, before the records in {@code [from, until)}. */
  BlockCursor over(byte[] block, int from, int until) {
    bytes = block;
    end = from;
    to = until;
    return this;
  }

  @Override
  boolean next() {
    if (end == to) {
      return false;
    }
    moveTo(end);
    return true;
  }
}
