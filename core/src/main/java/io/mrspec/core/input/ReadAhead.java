package io.mrspec.core.input;

import io.mrspec.core.internal.ahead.Prefetcher;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream's next chunks on another thread. The one in Commons IO will not do: it takes the
 * {@code EOFException} of a file that is cut short for the file's end.
 */
final class ReadAhead extends BulkStream {
  private static final int CHUNKS = 4;
  private static final int CHUNK_BYTES = 1 << 19;

  private final InputStream source;
  private final Prefetcher chunks;
  private Bytes chunk = new Bytes(0);
  private int at;
  private @Nullable IOException failure;

  ReadAhead(InputStream source) {
    this.source = source;
    chunks = new Prefetcher(CHUNKS, this::fill);
  }

  @Override
  int readSome(byte[] into, int from, int length) throws IOException {
    if (at == chunk.length()) {
      chunk = chunks.next();
      at = 0;
    }
    int count = Math.min(length, chunk.length() - at);
    System.arraycopy(chunk.array(), at, into, from, count);
    at += count;
    return count == 0 ? -1 : count;
  }

  @Override
  public void close() {
    chunks.stop(source);
  }

  /** What comes before a failure is a chunk of its own. */
  private void fill(Bytes next) throws IOException {
    byte[] into = next.reserve(CHUNK_BYTES);
    try {
      for (int count = 0; failure == null && count >= 0 && next.length() < CHUNK_BYTES; ) {
        count = source.read(into, next.length(), CHUNK_BYTES - next.length());
        next.setLength(next.length() + Math.max(0, count));
      }
    } catch (IOException e) {
      failure = e;
    }
    if (failure != null && next.length() == 0) {
      throw failure;
    }
  }
}
