package io.mrspec.launcher.runtime.engine;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;

/** Spills for a job that wants its map output compressed. Only their own task reads them. */
final class PackedSegments {
  /** A reader holds one block, packed and unpacked. */
  static final int READER_BYTES = 2 << 16;

  private PackedSegments() {}

  /** Writes from the channel's position on, until {@code finish}. */
  static LZ4BlockOutputStream writer(FileChannel channel) {
    return new LZ4BlockOutputStream(Channels.newOutputStream(channel));
  }

  /** Leaves the channel's position alone, since other segments are read through it too. */
  static InputStream reader(FileChannel channel, long from) {
    InputStream stored =
        new InputStream() {
          private long position = from;

          @Override
          public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
          }

          @Override
          public int read(byte[] into, int at, int length) throws IOException {
            int count = channel.read(ByteBuffer.wrap(into, at, length), position);
            position += Math.max(0, count);
            return count;
          }
        };
    return LZ4BlockInputStream.newBuilder().build(stored);
  }
}
