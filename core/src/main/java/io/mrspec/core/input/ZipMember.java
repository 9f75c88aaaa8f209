package io.mrspec.core.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;

/** A file in a zip archive, which can be read without the archive's list. */
record ZipMember(
    String name, long start, long end, int method, boolean isEncrypted, long checksum) {
  private static final int STORED = 0;
  private static final int DEFLATE = 8;
  private static final int DEFLATE_64 = 9;
  private static final int BZIP2 = 12;
  private static final int ZSTD = 93;
  private static final int XZ = 95;
  private static final int BUFFER_BYTES = 1 << 14;

  ZipMember(ZipArchiveEntry entry) {
    this(
        entry.getName(),
        entry.getDataOffset(),
        entry.getDataOffset() + entry.getCompressedSize(),
        entry.getMethod(),
        entry.getGeneralPurposeBit().usesEncryption(),
        entry.getCrc());
  }

  /** The content, given the bytes {@code [start, end)}. It fails at its end if it is damaged. */
  InputStream unpack(InputStream stored) throws IOException {
    InputStream content = contentOf(stored);
    CRC32 seen = new CRC32();
    return new BulkStream() {
      @Override
      int readSome(byte[] into, int from, int length) throws IOException {
        int count = content.read(into, from, length);
        if (count >= 0) {
          seen.update(into, from, count);
        } else if (seen.getValue() != checksum) {
          throw new IOException("its checksum is wrong");
        }
        return count;
      }

      @Override
      public void close() throws IOException {
        content.close();
      }
    };
  }

  private InputStream contentOf(InputStream stored) throws IOException {
    if (isEncrypted) {
      throw new UnfitFileException("is encrypted; unpack the archive, and give the folder");
    }
    return switch (method) {
      case STORED -> stored;
      case DEFLATE -> inflate(stored);
      case DEFLATE_64 -> new Deflate64CompressorInputStream(new BufferedInputStream(stored));
      case BZIP2 -> Unpackers.bzip2(stored);
      case ZSTD -> Unpackers.zstd(stored);
      case XZ -> Unpackers.xz(stored);
      default ->
          throw new UnfitFileException(
              "is packed by zip method "
                  + method
                  + ", which is not read; unpack the archive, and give the folder");
    };
  }

  private static InputStream inflate(InputStream stored) {
    return new InflaterInputStream(stored, new Inflater(true), BUFFER_BYTES) {
      @Override
      public void close() throws IOException {
        inf.end();
        super.close();
      }
    };
  }
}
