package io.mrspec.core.input;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * The blocks in which Hadoop writes lz4 and Snappy. Its own reader takes a file that is cut short
 * for a whole one.
 *
 * <pre>block: [unpacked length: 4 bytes], then for each chunk [length: 4 bytes][packed bytes]</pre>
 */
final class HadoopBlocks extends BulkStream {
  private static final int MAX_CHUNK_BYTES = 64 << 20;

  private final DataInputStream stored;
  private final Decompressor decompressor;
  private long leftInBlock;

  HadoopBlocks(InputStream stored, Decompressor decompressor) {
    this.stored = new DataInputStream(stored);
    this.decompressor = decompressor;
  }

  @Override
  int readSome(byte[] into, int from, int length) throws IOException {
    while (leftInBlock == 0) {
      long first = stored.read();
      if (first < 0) {
        return -1;
      }
      leftInBlock = first << 24 | (long) stored.readUnsignedByte() << 16 | stored.readChar();
    }
    int count;
    while ((count = decompressor.decompress(into, from, length)) == 0) {
      readChunk();
    }
    leftInBlock -= count;
    if (leftInBlock < 0) {
      throw new IOException("a block is longer than it says");
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    decompressor.end();
    stored.close();
  }

  private void readChunk() throws IOException {
    int length = stored.readInt();
    if (length <= 0 || length > MAX_CHUNK_BYTES) {
      throw new IOException("a chunk has an impossible length");
    }
    byte[] chunk = new byte[length];
    stored.readFully(chunk);
    decompressor.setInput(chunk, 0, length);
  }
}
