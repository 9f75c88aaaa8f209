package io.mrspec.core.internal.batch;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.mrspec.core.record.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Records that are read back in order, any number of times. Past a block of them, they go to a
 * temporary file. Each is {@code [length: 4 bytes][bytes]}.
 */
public final class Spool implements Closeable {
  static final int BLOCK_BYTES = 4 << 20;

  private final int blockBytes;
  private final Bytes latest = new Bytes();
  private final Bytes loaded = new Bytes();
  private final List<Integer> storedSizes = new ArrayList<>();
  private @Nullable FileChannel file;
  private Bytes block = latest;
  private int nextBlock;
  private int at;

  public Spool() {
    this(BLOCK_BYTES);
  }

  public Spool(int blockBytes) {
    this.blockBytes = blockBytes;
  }

  /** It also lets go of the file. */
  public void clear() throws IOException {
    latest.clear();
    storedSizes.clear();
    close();
  }

  public boolean isEmpty() {
    return latest.length() == 0;
  }

  /** Adds a record. None may be added between {@link #rewind} and {@link #clear}. */
  public void add(Bytes record) throws IOException {
    if (latest.length() >= blockBytes) {
      store();
    }
    latest.appendBigEndian(record.length(), Integer.BYTES).append(record);
  }

  public void rewind() throws IOException {
    nextBlock = 0;
    at = 0;
    block = storedSizes.isEmpty() ? latest : loaded.clear();
    if (file != null) {
      file.position(0);
    }
  }

  /** Makes {@code into} the next record, until the next call. False after the last. */
  public boolean next(Bytes into) throws IOException {
    if (at == block.length() && !load()) {
      return false;
    }
    int start = at + Integer.BYTES;
    at = start + Integer.reverseBytes((int) block.wordAt(at));
    into.view(block.array(), start, at);
    return true;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  private void store() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("mrspec-group", null), READ, WRITE, DELETE_ON_CLOSE);
    }
    for (var bytes = ByteBuffer.wrap(latest.array(), 0, latest.length()); bytes.hasRemaining(); ) {
      file.write(bytes);
    }
    storedSizes.add(latest.length());
    latest.clear();
  }

  private boolean load() throws IOException {
    if (file == null || nextBlock > storedSizes.size()) {
      return false;
    }
    if (nextBlock == storedSizes.size()) {
      block = latest;
    } else {
      int size = storedSizes.get(nextBlock);
      IOUtils.readFully(file, ByteBuffer.wrap(loaded.clear().reserve(size), 0, size));
      loaded.setLength(size);
    }
    nextBlock++;
    at = 0;
    return true;
  }
}
