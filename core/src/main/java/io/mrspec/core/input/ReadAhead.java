package io.mrspec.core.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Reads a stream's next chunks on another thread. The one in Commons IO will not do: it takes the
 * {@code EOFException} of a file that is cut short for the file's end.
 */
final class ReadAhead extends BulkStream {
  private static final int CHUNKS = 4;
  private static final int CHUNK_BYTES = 1 << 19;

  private final InputStream source;
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(org.apache.hadoop.util.Daemon::new);
  private final Deque<Future<ByteBuffer>> coming = new ArrayDeque<>();
  private ByteBuffer current = ByteBuffer.allocate(CHUNK_BYTES).flip();

  ReadAhead(InputStream source) {
    this.source = source;
    for (int chunk = 1; chunk < CHUNKS; chunk++) {
      refill(new byte[CHUNK_BYTES]);
    }
  }

  @Override
  int readSome(byte[] into, int from, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, from, count);
    return count;
  }

  /** The source is closed on the reading thread, after any read that is under way. */
  @Override
  public void close() {
    if (!reader.isShutdown()) {
      coming.forEach(chunk -> chunk.cancel(false));
      reader.execute(() -> org.apache.hadoop.io.IOUtils.closeStream(source));
      reader.shutdown();
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // every chunk wraps a whole array
  private boolean hasMore() throws IOException {
    if (!current.hasRemaining()) {
      try {
        byte[] spent = current.array();
        current = coming.getFirst().get();
        coming.removeFirst();
        refill(spent);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
      } catch (InterruptedException e) {
        throw (IOException) new InterruptedIOException().initCause(e);
      }
    }
    return current.hasRemaining();
  }

  private void refill(byte[] chunk) {
    coming.add(
        reader.submit(() -> ByteBuffer.wrap(chunk, 0, source.readNBytes(chunk, 0, chunk.length))));
  }
}
