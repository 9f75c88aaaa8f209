package io.mrspec.core.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.util.Daemon;
import org.jspecify.annotations.Nullable;

/**
 * The text of a whole bzip2 file, whose blocks are unpacked on all cores at once.
 *
 * <p>Packed data can look like a mark by chance. So whatever goes wrong, the rest comes from a
 * reader that takes the blocks in turn, and that one says whether the file is damaged.
 */
final class Bzip2Ahead extends BulkStream {
  /** A block of long runs may hold 45 MB. Such text is unpacked again as it is read. */
  private static final int MOST_CHUNKS = 128;

  private static final int CHUNK_BYTES = 1 << 16;
  private static final long HEAP_PER_THREAD = 96 << 20;
  private static final AtomicInteger OPEN_FILES = new AtomicInteger();

  private final InputStream stored;
  private final IOSupplier<InputStream> storedAgain;
  private final ExecutorService threads = Executors.newCachedThreadPool(Daemon::new);
  private final Deque<Future<InputStream>> coming = new ArrayDeque<>();
  private @Nullable Bzip2Blocks blocks;
  private InputStream text = InputStream.nullInputStream();
  private long position;
  private boolean isInTurn;

  Bzip2Ahead(InputStream stored, IOSupplier<InputStream> storedAgain) {
    this.stored = stored;
    this.storedAgain = storedAgain;
    OPEN_FILES.incrementAndGet();
  }

  @Override
  int readSome(byte[] into, int from, int length) throws IOException {
    int count;
    while ((count = text.read(into, from, length)) < 0) {
      if (isInTurn || !nextBlock()) {
        return -1;
      }
    }
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    if (!threads.isShutdown()) {
      threads.shutdown();
      OPEN_FILES.decrementAndGet();
    }
    try (stored) {
      text.close();
    }
  }

  private boolean nextBlock() throws IOException {
    try {
      unpackMore();
      if (coming.isEmpty()) {
        return false;
      }
      text = coming.remove().get();
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    } catch (IOException | ExecutionException e) {
      isInTurn = true;
      coming.clear();
      text = storedAgain.get();
      text = Unpackers.bzip2(text);
      text.skipNBytes(position);
    }
    return true;
  }

  private void unpackMore() throws IOException {
    if (blocks == null) {
      blocks = new Bzip2Blocks(stored, 0);
    }
    Runtime machine = Runtime.getRuntime();
    long ofAllFiles =
        Math.min(machine.availableProcessors() + 1, machine.maxMemory() / HEAP_PER_THREAD);
    // Few at first, since a sample wants no more.
    long wanted = Math.min(1 + position / (1 << 20), Math.max(1, ofAllFiles / OPEN_FILES.get()));
    while (coming.size() < wanted) {
      byte[] packed = blocks.next(Long.MAX_VALUE);
      if (packed == null) {
        return;
      }
      coming.add(threads.submit(() -> unpacked(packed)));
    }
  }

  /** Returns only once the checksums have held. */
  private static InputStream unpacked(byte[] packed) throws IOException {
    InputStream text = Bzip2Blocks.unpack(packed);
    List<InputStream> chunks = new ArrayList<>();
    for (int count = CHUNK_BYTES; count == CHUNK_BYTES && chunks.size() < MOST_CHUNKS; ) {
      byte[] chunk = new byte[CHUNK_BYTES];
      count = text.readNBytes(chunk, 0, CHUNK_BYTES);
      chunks.add(new ByteArrayInputStream(chunk, 0, count));
    }
    return text.transferTo(OutputStream.nullOutputStream()) == 0
        ? new SequenceInputStream(Collections.enumeration(chunks))
        : Bzip2Blocks.unpack(packed);
  }
}
