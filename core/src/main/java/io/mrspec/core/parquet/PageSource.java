package io.mrspec.core.parquet;

import com.github.luben.zstd.Zstd;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** An open file, from which all its columns fetch and unpack their pages. */
final class PageSource implements Closeable {
  private final FSDataInputStream file;
  private final Configuration conf;
  private byte[] packed = {};
  private @Nullable CodecFactory otherCodecs;

  PageSource(Path path, Configuration conf) throws IOException {
    this.conf = conf;
    file = path.getFileSystem(conf).open(path);
  }

  /** The bytes {@code [start, end)}. Any number of such streams may be read in turn. */
  InputStream range(long start, long end) {
    return new InputStream() {
      private long at = start;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] bytes, int from, int wanted) throws IOException {
        if (at >= end) {
          return -1;
        }
        int count = (int) Math.min(wanted, end - at);
        file.readFully(at, bytes, from, count);
        at += count;
        return count;
      }

      @Override
      public long skip(long wanted) {
        long count = Math.min(wanted, end - at);
        at += count;
        return count;
      }
    };
  }

  /** Reads the page whose header has just been read, and unpacks it to the start of an array. */
  void unpack(InputStream in, PageHeader header, CompressionCodec codec, byte[] page)
      throws IOException {
    int size = header.compressed_page_size;
    var v2 = header.data_page_header_v2;
    boolean isPlain = codec == CompressionCodec.UNCOMPRESSED || (v2 != null && !v2.is_compressed);
    if (!isPlain && packed.length < size) {
      packed = new byte[size + size / 8];
    }
    byte[] stored = isPlain ? page : packed;
    new DataInputStream(in).readFully(stored, 0, size);
    if (header.isSetCrc()) {
      CRC32 sum = new CRC32();
      sum.update(stored, 0, size);
      require((int) sum.getValue() == header.crc, "a page does not match its checksum");
    }
    if (isPlain) {
      require(size == header.uncompressed_page_size, "a page has the wrong length");
      return;
    }
    int levels =
        v2 == null ? 0 : v2.repetition_levels_byte_length + v2.definition_levels_byte_length;
    System.arraycopy(packed, 0, page, 0, levels);
    if (header.uncompressed_page_size > levels) {
      unpack(codec, levels, size - levels, page, header.uncompressed_page_size - levels);
    }
  }

  /** The library's way for the two usual codecs copies each page twice more. */
  private void unpack(CompressionCodec codec, int from, int size, byte[] page, int length)
      throws IOException {
    boolean fits =
        switch (codec) {
          // Snappy would write past the array's end.
          case SNAPPY ->
              size > 0
                  && Snappy.uncompressedLength(packed, from, size) == length
                  && Snappy.uncompress(packed, from, size, page, from) == length;
          case ZSTD -> Zstd.decompressByteArray(page, from, length, packed, from, size) == length;
          case BROTLI, LZO ->
              throw new IOException(
                  "it is packed with " + codec + "; save it with Snappy, Zstandard, gzip or LZ4");
          default -> {
            otherCodecs = otherCodecs == null ? new CodecFactory(conf, 0) : otherCodecs;
            BytesInput unpacked =
                otherCodecs
                    .getDecompressor(CompressionCodecName.fromParquet(codec))
                    .decompress(BytesInput.from(packed, from, size), length);
            yield unpacked.toInputStream().readNBytes(page, from, length) == length;
          }
        };
    require(fits, "a page has the wrong length");
  }

  static void require(boolean condition, String fault) throws IOException {
    if (!condition) {
      throw new IOException(fault + ", so the file is damaged");
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      if (otherCodecs != null) {
        otherCodecs.release();
      }
    }
  }
}
