package io.mrspec.core.parquet;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** Writes a file through the library, one column of one row group after another. */
final class ChunkWriter implements Closeable {
  private static final int PRESENT = 1;

  final ParquetFileWriter file;
  final MessageType schema;

  private final ParquetProperties properties =
      ParquetProperties.builder().withSizeStatisticsEnabled(false).build();
  private final CompressionCodecFactory codecs;
  private final Bytes text = new Bytes(0);
  private final ByteBuffer wide = ByteBuffer.allocate(NumberRange.WIDE_BYTES);

  /** Every field of the schema is optional, and none is nested. */
  ChunkWriter(Path path, MessageType schema, Configuration conf) throws IOException {
    this.schema = schema;
    codecs = new CodecFactory(conf, properties.getPageSizeThreshold());
    file =
        new ParquetFileWriter(
            HadoopOutputFile.fromPath(path, conf),
            schema,
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            null,
            properties);
    file.start();
  }

  /** Writes the next column of the row group that the caller has started in {@link #file}. */
  void write(int field, Vector values, int count) throws IOException {
    PrimitiveType type = schema.getType(field).asPrimitiveType();
    MessageType alone = new MessageType(schema.getName(), type);
    int scale = NumberRange.scaleOf(type);
    try (var pages =
            new ColumnChunkPageWriteStore(
                codecs.getCompressor(CompressionCodecName.SNAPPY),
                alone,
                properties.getAllocator(),
                properties.getColumnIndexTruncateLength());
        ColumnWriteStore store = properties.newColumnWriteStore(alone, pages)) {
      ColumnWriter out = store.getColumnWriter(alone.getColumns().get(0));
      for (int row = 0; row < count; row++) {
        if (values.isMissing(row)) {
          out.writeNull(0, 0);
        } else {
          write(type, scale, values, row, out);
        }
        store.endRecord();
      }
      store.flush();
      pages.flushToFileWriter(file);
    }
  }

  /** Ends the file with its footer. Without this, closing leaves no valid file. */
  void finish() throws IOException {
    file.end(Map.of());
  }

  @Override
  public void close() throws IOException {
    try (file) {
      codecs.release();
    }
  }

  private void write(PrimitiveType type, int scale, Vector values, int row, ColumnWriter out) {
    switch (type.getPrimitiveTypeName()) {
      case BINARY -> {
        ((Texts) values).get(row, text);
        out.write(Binary.fromReusedByteArray(text.array(), text.from(), text.length()), 0, PRESENT);
      }
      case DOUBLE -> out.write(((Floats) values).values[row], 0, PRESENT);
      case BOOLEAN -> out.write(((Numbers) values).whole(row) != 0, 0, PRESENT);
      case INT32 -> out.write(Math.toIntExact(((Numbers) values).whole(row)), 0, PRESENT);
      case INT64 -> out.write(unscaled((Numbers) values, row, scale), 0, PRESENT);
      default -> {
        BigInteger digits = ((Numbers) values).exact(row).setScale(scale).unscaledValue();
        wide.clear().putLong(digits.shiftRight(Long.SIZE).longValue()).putLong(digits.longValue());
        out.write(Binary.fromReusedByteArray(wide.array()), 0, PRESENT);
      }
    }
  }

  /** The column's type was chosen so that this is exact. */
  private static long unscaled(Numbers numbers, int row, int scale) {
    long packed = numbers.packed()[row];
    if (!Packed.isSmall(packed)) {
      return numbers.exact(row).movePointRight(scale).longValueExact();
    }
    int more = scale - Packed.scale(packed);
    return more >= 0
        ? Packed.unscaled(packed) * Decimal.powerOfTen(more)
        : Packed.unscaled(packed) / Decimal.powerOfTen(-more);
  }
}
