package io.mrspec.core.input;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.tukaani.xz.XZInputStream;

/**
 * The libraries behind {@link Compression}, in a class that only a compressed file loads. Each
 * reads on through files that were joined.
 */
final class Unpackers {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int LZ4_FRAME = 0x184D2204;
  private static final int LZ4_SKIPPED_FRAME = 0x184D2A50;
  private static final int LZ4_LEGACY_FRAME = 0x184C2102;

  /** The largest window that {@code zstd --long} writes. */
  private static final int ZSTD_WINDOW_BITS = 31;

  private Unpackers() {}

  static List<Class<?>> libraries() {
    return List.of(XZInputStream.class, ZstdInputStreamNoFinalizer.class, LZ4Factory.class);
  }

  static InputStream bzip2(InputStream stored) throws IOException {
    return new BZip2CompressorInputStream(buffered(stored), true);
  }

  static InputStream xz(InputStream stored) throws IOException {
    return new XZInputStream(buffered(stored));
  }

  static InputStream zstd(InputStream stored) throws IOException {
    return new ZstdInputStreamNoFinalizer(stored).setLongMax(ZSTD_WINDOW_BITS);
  }

  /** The {@code lz4} command and Hadoop write different formats under one suffix. */
  static InputStream lz4(InputStream stored, Configuration conf) throws IOException {
    InputStream in = buffered(stored);
    in.mark(Integer.BYTES);
    byte[] start = Arrays.copyOf(in.readNBytes(Integer.BYTES), Integer.BYTES);
    in.reset();
    int magic = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (magic == LZ4_LEGACY_FRAME) {
      throw new UnfitFileException("is in lz4's legacy format; pack it again without -l");
    }
    return magic == LZ4_FRAME || (magic & ~0xF) == LZ4_SKIPPED_FRAME
        ? new FramedLZ4CompressorInputStream(in, true)
        : byCodec(in, ReflectionUtils.newInstance(Lz4Codec.class, conf));
  }

  static InputStream byCodec(InputStream stored, CompressionCodec codec) throws IOException {
    return codec.getClass() == Lz4Codec.class || codec.getClass() == SnappyCodec.class
        ? new HadoopBlocks(stored, codec.createDecompressor())
        : codec.createInputStream(stored);
  }

  private static InputStream buffered(InputStream stored) {
    return new BufferedInputStream(stored, BUFFER_BYTES);
  }
}
