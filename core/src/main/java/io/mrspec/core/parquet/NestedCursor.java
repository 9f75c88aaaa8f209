package io.mrspec.core.parquet;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads a list or a map as its JSON text. The library puts each one together, row by row. */
final class NestedCursor implements ColumnCursor {
  private final PageSource source;
  private final FileField field;
  private final MessageType schema;
  private final NestedJson json = new NestedJson();
  private @Nullable RecordReader<Group> records;

  /** The schema holds this field alone. */
  NestedCursor(PageSource source, FileField field, MessageType schema) {
    this.source = source;
    this.field = field;
    this.schema = schema;
  }

  @Override
  public void start(RowGroup group, long row) throws IOException {
    Map<ColumnDescriptor, PageReader> chunks = new HashMap<>();
    for (ColumnDescriptor leaf : schema.getColumns()) {
      var chunk = group.columns.get(field.firstLeaf() + chunks.size());
      chunks.put(leaf, new ChunkPages(source, chunk, null));
    }
    records =
        new ColumnIOFactory()
            .getColumnIO(schema)
            .getRecordReader(new Pages(chunks, group.num_rows), new GroupRecordConverter(schema));
    for (long passed = 0; passed < row; passed++) {
      records.read();
    }
  }

  @Override
  public int available() {
    return Integer.MAX_VALUE;
  }

  @Override
  public void read(Vector values, int count, Faults faults) {
    Texts texts = (Texts) values;
    for (int row = 0; row < count; row++) {
      Group holder = requireNonNull(records).read();
      int depth = 1;
      for (; depth < field.path().size() && holder.getFieldRepetitionCount(0) > 0; depth++) {
        holder = holder.getGroup(0, 0);
      }
      boolean isRepeated = field.type().isRepetition(Type.Repetition.REPEATED);
      if (depth == field.path().size() && (isRepeated || holder.getFieldRepetitionCount(0) > 0)) {
        int failing = row;
        json.print(holder, texts.start(row), (unused, reason) -> faults.add(failing, reason));
        texts.end(row);
      }
    }
  }

  private record Pages(Map<ColumnDescriptor, PageReader> chunks, long rows)
      implements PageReadStore {
    @Override
    public PageReader getPageReader(ColumnDescriptor leaf) {
      return requireNonNull(chunks.get(leaf));
    }

    @Override
    public long getRowCount() {
      return rows;
    }
  }
}
