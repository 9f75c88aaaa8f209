package io.mrspec.core.input;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/** The bytes {@code [start, end)} of a file, which fail if it ends before them. */
final class StoredRange extends BulkStream {
  private final FSDataInputStream file;
  private final long start;
  private final long end;

  /** Another thread may be reading ahead. */
  private volatile long position;

  StoredRange(FSDataInputStream file, long start, long end) {
    this.file = file;
    this.start = start;
    this.end = end;
    position = start;
  }

  static UnfitFileException shrunk() {
    return new UnfitFileException(
        "has shrunk since the run began; run again once nothing is writing to it");
  }

  @Override
  int readSome(byte[] into, int from, int length) throws IOException {
    long at = position;
    if (at == end) {
      return -1;
    }
    if (at == start) {
      file.seek(start);
    }
    int count = file.read(into, from, (int) Math.min(length, end - at));
    if (count < 0) {
      throw shrunk();
    }
    position = at + count;
    return count;
  }

  /** Some unpackers ask this to learn whether another packed file follows. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, end - position);
  }

  float progress() {
    return (float) (position - start) / (end - start);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
