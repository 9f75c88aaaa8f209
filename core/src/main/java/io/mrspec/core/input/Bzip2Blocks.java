package io.mrspec.core.input;

import io.mrspec.core.record.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a bzip2 file, from any byte on. They are found by their marks, which may start at
 * any bit, and a few at a time are unpacked as a stream of their own. Unlike Hadoop's reader this
 * one accounts for all that lies between two marks, so it passes over no damage.
 *
 * <pre>
 * stream: [BZh9] blocks [end mark: 48 bits][checksum: 32 bits][padding to a byte], perhaps again
 * block:  [block mark: 48 bits][checksum: 32 bits][data]
 * </pre>
 */
final class Bzip2Blocks {
  private static final long BLOCK_MARK = 0x314159265359L;
  private static final long END_MARK = 0x177245385090L;
  private static final int MARK_BITS = 48;
  private static final int TRAILER_BITS = MARK_BITS + Integer.SIZE;
  private static final byte[] HEADER = {'B', 'Z', 'h', '9'};

  /** Each stream takes 4.5 MB of fresh memory to unpack. */
  private static final int MOST_BLOCKS = 6;

  private static final int MOST_HELD_BYTES = MOST_BLOCKS * (2 << 20);
  private static final long NONE = -1;

  private final InputStream stored;
  private final byte[] chunk = new byte[1 << 16];
  private final Bytes held = new Bytes();
  private long heldFrom;
  private long scanned;
  private long window;
  private long markBit;
  private boolean isEndMark;
  private long blockStart;
  private int calls;

  /** The stream stands at the file's byte {@code start}, and runs to its end. */
  Bzip2Blocks(InputStream stored, long start) throws IOException {
    this.stored = stored;
    heldFrom = start;
    scanned = start;
    findMark();
    require(start > 0 || markBit == (long) HEADER.length * Byte.SIZE);
  }

  /**
   * The next few blocks, for {@link #unpack}, or null at the end of the file. Any but the first
   * start before a byte of the file.
   */
  byte @Nullable [] next(long before) throws IOException {
    while (markBit != NONE && isEndMark) {
      long streamEnd = (markBit + TRAILER_BITS + Byte.SIZE - 1) / Byte.SIZE;
      findMark();
      require(
          markBit == NONE
              ? streamEnd == scanned
              : markBit == (streamEnd + HEADER.length) * Byte.SIZE);
    }
    if (markBit == NONE) {
      return null;
    }
    long from = markBit;
    blockStart = from / Byte.SIZE;
    int done = (int) (blockStart - heldFrom);
    System.arraycopy(held.array(), done, held.array(), 0, held.length() - done);
    held.setLength(held.length() - done);
    heldFrom = blockStart;
    // Few at first, since a sample wants no more.
    int most = Math.min(MOST_BLOCKS, 1 + calls++ / MOST_BLOCKS);
    int checksum = 0;
    do {
      long block = markBit;
      findMark();
      require(markBit - block > TRAILER_BITS);
      checksum = Integer.rotateLeft(checksum, 1) ^ intAt(block + MARK_BITS);
    } while (--most > 0 && !isEndMark && markBit / Byte.SIZE < before);
    return asStream((int) (from % Byte.SIZE), (int) (markBit - from), checksum);
  }

  static InputStream unpack(byte[] block) throws IOException {
    return new BZip2CompressorInputStream(new ByteArrayInputStream(block));
  }

  /** The byte of the file in which the last blocks began. */
  long blockStart() {
    return blockStart;
  }

  private void findMark() throws IOException {
    while (scanned < heldFrom + held.length() || readMore()) {
      window = window << Byte.SIZE | (held.array()[(int) (scanned++ - heldFrom)] & 0xFF);
      for (int shift = 0; shift < Byte.SIZE; shift++) {
        long bits = (window >>> shift) & ((1L << MARK_BITS) - 1);
        if (bits == BLOCK_MARK || bits == END_MARK) {
          long first = scanned * Byte.SIZE - shift - MARK_BITS;
          // Both marks start with zeros, and so does the window.
          if (first >= heldFrom * Byte.SIZE) {
            markBit = first;
            isEndMark = bits == END_MARK;
            return;
          }
        }
      }
    }
    markBit = NONE;
  }

  private boolean readMore() throws IOException {
    require(held.length() < MOST_HELD_BYTES);
    int count = stored.readNBytes(chunk, 0, chunk.length);
    held.append(chunk, 0, count);
    return count > 0;
  }

  private int intAt(long bit) {
    long word = Long.reverseBytes(held.wordAt((int) (bit / Byte.SIZE - heldFrom)));
    return (int) (word << (bit % Byte.SIZE) >>> Integer.SIZE);
  }

  private byte[] asStream(int skippedBits, int blockBits, int checksum) {
    byte[] stream = new byte[HEADER.length + (blockBits + TRAILER_BITS) / Byte.SIZE + 1];
    System.arraycopy(HEADER, 0, stream, 0, HEADER.length);
    byte[] block = held.array();
    for (int at = 0; at <= blockBits / Byte.SIZE; at++) {
      int pair = block[at] << Byte.SIZE | (block[at + 1] & 0xFF);
      stream[HEADER.length + at] = (byte) (pair >> (Byte.SIZE - skippedBits));
    }
    int end = HEADER.length * Byte.SIZE + blockBits;
    put(END_MARK, MARK_BITS, stream, end);
    put(checksum, Integer.SIZE, stream, end + MARK_BITS);
    return stream;
  }

  private static void put(long value, int bits, byte[] into, int firstBit) {
    for (int bit = 0; bit < bits; bit++) {
      int at = (firstBit + bit) / Byte.SIZE;
      int mask = 0x80 >> ((firstBit + bit) % Byte.SIZE);
      boolean isSet = ((value >> (bits - 1 - bit)) & 1) != 0;
      into[at] = (byte) (isSet ? into[at] | mask : into[at] & ~mask);
    }
  }

  private static void require(boolean isInOrder) throws IOException {
    if (!isInOrder) {
      throw new IOException("the marks of the blocks are not where they belong");
    }
  }
}
