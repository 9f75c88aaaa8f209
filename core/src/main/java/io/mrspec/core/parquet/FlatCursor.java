package io.mrspec.core.parquet;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Batch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column that has at most one value in a row. It decodes the plain and the dictionary
 * encoding itself, a batch at a time, and leaves the others to the library.
 */
final class FlatCursor implements ColumnCursor {
  private static final int[] ALL_ROWS = Batch.allRows();

  /** A small page may repeat a dictionary's long text, which later steps copy for each row. */
  private static final int MOST_BATCH_BYTES = 4 << 20;

  private final PageSource source;
  private final int leaf;
  private final ColumnDescriptor column;
  private final Conversion conversion;
  private final ChunkPages.Buffer buffer = new ChunkPages.Buffer();
  private final Stored stored;
  private final int[] present = new int[Batch.CAPACITY];
  private final int[] indexes = new int[Batch.CAPACITY];
  private @Nullable ChunkPages pages;
  private @Nullable Stored dictionary;
  private int mostRows;
  private int leftInPage;
  private @Nullable Runs levels;

  /** The page's values come from one of these three. */
  private @Nullable Runs dictionaryIndexes;

  private @Nullable ValuesReader library;
  private ByteBuffer data = ByteBuffer.allocate(0);

  /** The leaf is the column's place among the file's. */
  FlatCursor(PageSource source, int leaf, ColumnDescriptor column) {
    this.source = source;
    this.leaf = leaf;
    this.column = column;
    conversion = Conversion.of(column.getPrimitiveType());
    stored = new Stored(column.getPrimitiveType(), Batch.CAPACITY);
  }

  @Override
  public void start(RowGroup group, long row) throws IOException {
    pages = new ChunkPages(source, group.columns.get(leaf), buffer);
    PageSource.require(pages.getTotalValueCount() == group.num_rows, "a column lacks rows");
    DictionaryPage entries = pages.readDictionaryPage();
    dictionary = null;
    mostRows = Batch.CAPACITY;
    if (entries != null) {
      dictionary = new Stored(column.getPrimitiveType(), entries.getDictionarySize());
      dictionary.readPlain(bufferOf(entries.getBytes()), entries.getDictionarySize());
      dictionary.checkTexts(entries.getDictionarySize());
      mostRows = Math.max(1, MOST_BATCH_BYTES / Math.max(1, dictionary.longest()));
    }
    leftInPage = 0;
    long left = row - pages.skipPages(row);
    if (left > 0 && left < rowsInPage()) {
      skip((int) left);
    }
  }

  @Override
  public int available() throws IOException {
    return Math.min(mostRows, rowsInPage());
  }

  private int rowsInPage() throws IOException {
    while (leftInPage == 0) {
      open(requireNonNull(requireNonNull(pages).readPage()));
    }
    return leftInPage;
  }

  @Override
  public void read(Vector values, int count, Faults faults) throws IOException {
    int found = readLevels(count);
    if (dictionaryIndexes != null) {
      dictionaryIndexes.read(indexes, found);
      stored.lookUp(requireNonNull(dictionary), indexes, found);
    } else {
      readValues(found);
    }
    conversion.convert(stored, found, found == count ? ALL_ROWS : present, values, faults);
  }

  private void skip(int count) throws IOException {
    for (int done = 0; done < count; done += Batch.CAPACITY) {
      int found = readLevels(Math.min(Batch.CAPACITY, count - done));
      if (dictionaryIndexes != null) {
        dictionaryIndexes.skip(found);
      } else {
        readValues(found);
      }
    }
  }

  private void readValues(int count) throws IOException {
    if (library != null) {
      stored.read(library, count);
    } else {
      stored.readPlain(data, count);
    }
  }

  /** Returns how many of the next rows have a value. Unless all do, it lists them. */
  private int readLevels(int count) throws IOException {
    leftInPage -= count;
    int defined = column.getMaxDefinitionLevel();
    if (levels == null || levels.skipIfAll(defined, count)) {
      return count;
    }
    levels.read(indexes, count);
    int found = 0;
    for (int row = 0; row < count; row++) {
      present[found] = row;
      found += indexes[row] == defined ? 1 : 0;
    }
    return found;
  }

  @SuppressWarnings("deprecation") // old files have it
  private void open(DataPage page) throws IOException {
    int width = BytesUtils.getWidthFromMaxInt(column.getMaxDefinitionLevel());
    leftInPage = page.getValueCount();
    if (page instanceof DataPageV2 v2) {
      levels = width == 0 ? null : new Runs(bufferOf(v2.getDefinitionLevels()), width);
      data = bufferOf(v2.getData());
      openValues(v2.getDataEncoding());
      return;
    }
    DataPageV1 v1 = (DataPageV1) page;
    data = bufferOf(v1.getBytes());
    if (width > 0) {
      if (v1.getDlEncoding() == Encoding.BIT_PACKED) {
        throw new IOException("it has an encoding that Parquet has given up; save it again");
      }
      int length = data.getInt();
      levels = new Runs(data.slice(data.position(), length), width);
      data.position(data.position() + length);
    }
    openValues(v1.getValueEncoding());
  }

  private void openValues(Encoding encoding) throws IOException {
    dictionaryIndexes = null;
    library = null;
    if (!data.hasRemaining()) {
      // A page of missing values may have no more than its levels.
      return;
    }
    if (encoding.usesDictionary()) {
      int width = data.get();
      dictionaryIndexes = new Runs(data, width);
    } else if (encoding != Encoding.PLAIN
        || column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN) {
      library = encoding.getValuesReader(column, ValuesType.VALUES);
      library.initFromPage(leftInPage, ByteBufferInputStream.wrap(data));
    }
  }

  /** It shares the page's array. */
  private static ByteBuffer bufferOf(BytesInput bytes) throws IOException {
    ByteBufferInputStream in = bytes.toInputStream();
    return (in.available() == 0 ? ByteBuffer.allocate(0) : in.slice(in.available()))
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
