package io.mrspec.core.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;

/**
 * What a file's end says of it: {@code [metadata][its length: 4 bytes, little-endian][PAR1]}.
 *
 * @param length the file's
 */
record Footer(FileMetaData stored, MessageType schema, long length) {
  static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();

  static Footer read(Path file, Configuration conf) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    long length = fs.getFileStatus(file).getLen();
    try (FSDataInputStream in = fs.open(file)) {
      byte[] metadata = new byte[metadataLength(in, length)];
      in.readFully(length - TAIL_BYTES - metadata.length, metadata);
      FileMetaData stored = Util.readFileMetaData(new ByteArrayInputStream(metadata));
      if (stored.isSetEncryption_algorithm()) {
        throw new IOException("it is encrypted");
      }
      // The library would also convert every chunk's statistics, which takes long in a large file.
      FileMetaData bare = new FileMetaData(stored.version, stored.schema, 0, List.of());
      MessageType schema =
          new ParquetMetadataConverter().fromParquetMetadata(bare).getFileMetaData().getSchema();
      return new Footer(stored, schema, length);
    }
  }

  static void write(FileMetaData stored, OutputStream out) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(stored, bytes);
    BytesUtils.writeIntLittleEndian(bytes, bytes.size());
    bytes.writeBytes(MAGIC.getBytes(ISO_8859_1));
    bytes.writeTo(out);
  }

  List<RowGroup> groups() {
    return stored.row_groups;
  }

  private static int metadataLength(FSDataInputStream in, long length) throws IOException {
    byte[] tail = new byte[TAIL_BYTES];
    if (length >= MAGIC.length() + TAIL_BYTES) {
      in.readFully(length - TAIL_BYTES, tail);
    }
    String magic = new String(tail, Integer.BYTES, MAGIC.length(), ISO_8859_1);
    int size = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw new IOException("it is encrypted");
    }
    if (!magic.equals(MAGIC) || size < 0 || size > length - TAIL_BYTES - MAGIC.length()) {
      throw new IOException("it has no footer, so it is cut short, damaged or of another format");
    }
    return size;
  }
}
