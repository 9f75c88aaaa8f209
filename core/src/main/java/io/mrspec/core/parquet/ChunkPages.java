package io.mrspec.core.parquet;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column in one row group, fetched one at a time. The library's own reader holds a
 * whole row group, which may be larger than a task's share of the heap.
 */
final class ChunkPages implements PageReader {
  /** So that two whole words can be read at any byte of a page. */
  private static final int PADDING = 2 * Long.BYTES;

  private static final int HEADER_BUFFER_BYTES = 1 << 10;

  private final PageSource source;
  private final ColumnMetaData chunk;
  private final InputStream in;
  private final @Nullable Buffer reused;
  private @Nullable PageHeader next;
  private long valuesLeft;

  /** Where one page after another is unpacked. */
  static final class Buffer {
    private byte[] bytes = {};

    byte[] holding(int length) {
      bytes = bytes.length < length ? new byte[length + length / 16] : bytes;
      return bytes;
    }
  }

  /** With a buffer, each data page is valid until the next is read. */
  ChunkPages(PageSource source, ColumnChunk column, @Nullable Buffer reused) throws IOException {
    PageSource.require(column.isSetMeta_data() && !column.isSetFile_path(), "a column is absent");
    this.source = source;
    this.reused = reused;
    chunk = column.meta_data;
    valuesLeft = chunk.num_values;
    // Some writers give 0 for an offset that they do not have.
    long dictionary = chunk.dictionary_page_offset;
    long data = chunk.data_page_offset;
    long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    in =
        new BufferedInputStream(
            source.range(start, start + chunk.total_compressed_size), HEADER_BUFFER_BYTES);
  }

  @Override
  public long getTotalValueCount() {
    return chunk.num_values;
  }

  /** To be asked first. */
  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      if (valuesLeft == 0 || peek().type != PageType.DICTIONARY_PAGE) {
        return null;
      }
      var header = peek().dictionary_page_header;
      ByteBuffer page = take(new Buffer());
      PageSource.require(header.num_values <= page.remaining(), "a dictionary is too short");
      return new DictionaryPage(BytesInput.from(page), header.num_values, of(header.encoding));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable DataPage readPage() {
    try {
      return valuesLeft == 0 ? null : readData();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Passes over whole pages of up to so many values, unread, and returns how many they had. */
  long skipPages(long most) throws IOException {
    long before = valuesLeft;
    while (valuesLeft > 0 && before - valuesLeft + nextValueCount() <= most) {
      valuesLeft -= nextValueCount();
      drop();
    }
    return before - valuesLeft;
  }

  private DataPage readData() throws IOException {
    int count = nextValueCount();
    valuesLeft -= count;
    PageHeader header = peek();
    ByteBuffer page = take(reused == null ? new Buffer() : reused);
    if (header.type == PageType.DATA_PAGE) {
      var v1 = header.data_page_header;
      return new DataPageV1(
          BytesInput.from(page),
          count,
          page.remaining(),
          null,
          of(v1.repetition_level_encoding),
          of(v1.definition_level_encoding),
          of(v1.encoding));
    }
    var v2 = header.data_page_header_v2;
    int levels = v2.repetition_levels_byte_length + v2.definition_levels_byte_length;
    return DataPageV2.uncompressed(
        v2.num_rows,
        v2.num_nulls,
        count,
        BytesInput.from(page.slice(0, v2.repetition_levels_byte_length)),
        BytesInput.from(
            page.slice(v2.repetition_levels_byte_length, v2.definition_levels_byte_length)),
        of(v2.encoding),
        BytesInput.from(page.slice(levels, page.remaining() - levels)),
        null);
  }

  private int nextValueCount() throws IOException {
    while (peek().type == PageType.INDEX_PAGE) {
      drop();
    }
    int count =
        peek().type == PageType.DATA_PAGE
            ? peek().data_page_header.num_values
            : peek().data_page_header_v2.num_values;
    PageSource.require(count >= 0 && count <= valuesLeft, "a page has too many values");
    return count;
  }

  private PageHeader peek() throws IOException {
    if (next == null) {
      next = Util.readPageHeader(in);
      // Some writers understate the size of a chunk, so this only keeps garbage from the heap.
      PageSource.require(
          next.compressed_page_size <= chunk.total_compressed_size
              && next.uncompressed_page_size / 2 <= chunk.total_uncompressed_size,
          "a page is larger than its column");
    }
    return next;
  }

  private void drop() throws IOException {
    in.skipNBytes(peek().compressed_page_size);
    next = null;
  }

  private ByteBuffer take(Buffer buffer) throws IOException {
    PageHeader header = peek();
    next = null;
    byte[] page = buffer.holding(header.uncompressed_page_size + PADDING);
    source.unpack(in, header, chunk.codec, page);
    return ByteBuffer.wrap(page, 0, header.uncompressed_page_size);
  }

  private static Encoding of(org.apache.parquet.format.Encoding encoding) {
    return Encoding.valueOf(encoding.name());
  }
}
