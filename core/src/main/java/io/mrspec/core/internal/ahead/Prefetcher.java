package io.mrspec.core.internal.ahead;

import io.mrspec.core.record.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.Daemon;

/** Fills a few buffers in turn on a thread of its own, ahead of their reader. */
public final class Prefetcher {
  /** Appends what comes next to an empty buffer, or nothing at the end. */
  public interface Filler {
    void fill(Bytes buffer) throws IOException;
  }

  private final Filler filler;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemon::new);
  private final Deque<Future<Bytes>> coming = new ArrayDeque<>();
  private Bytes current = new Bytes();

  public Prefetcher(int buffers, Filler filler) {
    this.filler = filler;
    for (int buffer = 1; buffer < buffers; buffer++) {
      refill(new Bytes());
    }
  }

  /** The next buffer, which is valid until the next call. A failure is thrown each time. */
  public Bytes next() throws IOException {
    try {
      Bytes filled = coming.getFirst().get();
      coming.removeFirst();
      refill(current);
      current = filled;
      return filled;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }

  /** Fills no more. The source is closed on the filling thread, after any work under way. */
  public void stop(Closeable source) {
    if (!thread.isShutdown()) {
      coming.forEach(buffer -> buffer.cancel(false));
      thread.execute(() -> IOUtils.closeStream(source));
      thread.shutdown();
    }
  }

  private void refill(Bytes buffer) {
    coming.add(
        thread.submit(
            () -> {
              filler.fill(buffer.clear());
              return buffer;
            }));
  }
}
