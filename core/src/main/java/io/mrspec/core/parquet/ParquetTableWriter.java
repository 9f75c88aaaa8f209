package io.mrspec.core.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.Types.optional;

import io.mrspec.core.format.TableWriter;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into row groups, and writes those. A file's types are fixed when it starts, so when
 * a later group's numbers outgrow them a new draft begins, and the drafts are joined at the end.
 */
public final class ParquetTableWriter implements TableWriter {
  private static final int MOST_ROWS = 1 << 17;
  private static final int MOST_CELLS = 1 << 21;

  /** Of texts and large numbers in a row group, beside its cells. */
  private static final int MOST_BYTES = 16 << 20;

  private final Path path;
  private final Configuration conf;
  private final List<Column> columns;
  private final Vector[] group;
  private final NumberRange[] ranges;
  private final int capacity;
  private final List<Path> drafts = new ArrayList<>();
  private @Nullable ChunkWriter draft;
  private int size;
  private long textBytes;

  public ParquetTableWriter(Path path, Configuration conf, List<Column> columns) {
    this.path = path;
    this.conf = conf;
    this.columns = columns;
    capacity = Math.max(Batch.CAPACITY, Math.min(MOST_ROWS, MOST_CELLS / columns.size()));
    group = columns.stream().map(each -> each.type().newVector(capacity)).toArray(Vector[]::new);
    Arrays.stream(group).forEach(vector -> vector.clear(capacity));
    ranges = new NumberRange[group.length];
    Arrays.fill(ranges, NumberRange.EMPTY);
  }

  @Override
  public void write(List<Column> same, Vector[] vectors, int[] rows, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int some = Math.min(Math.min(count - done, Batch.CAPACITY), capacity - size);
      long largeBytes = 0;
      for (int field = 0; field < group.length; field++) {
        gather(vectors[field], rows, done, some, group[field]);
        largeBytes += group[field] instanceof Numbers numbers ? numbers.largeBytes() : 0;
      }
      done += some;
      size += some;
      if (size == capacity || textBytes + largeBytes > MOST_BYTES) {
        writeGroup();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      writeGroup();
      endDraft();
    } finally {
      if (draft != null) {
        draft.close();
      }
    }
    ParquetParts.join(drafts, path, conf);
  }

  private void gather(Vector source, int[] rows, int from, int count, Vector target) {
    for (int index = 0; index < count; index++) {
      target.copy(size + index, source, rows[from + index]);
    }
    for (int row = size; target instanceof Texts texts && row < size + count; row++) {
      textBytes += texts.to[row] - texts.from[row];
    }
  }

  private void writeGroup() throws IOException {
    int count = size;
    size = 0;
    textBytes = 0;
    List<Type> types = new ArrayList<>();
    for (int field = 0; field < group.length; field++) {
      types.add(typeOf(field, count));
    }
    ChunkWriter out = draftOf(new MessageType("schema", types));
    if (count > 0) {
      out.file.startBlock(count);
      for (int field = 0; field < group.length; field++) {
        out.write(field, group[field], count);
        group[field].clear(count);
      }
      out.file.endBlock();
    }
  }

  /** The type that holds this group's values, and all before. */
  private Type typeOf(int field, int count) throws IOException {
    Column column = columns.get(field);
    String name = column.name();
    return switch (column.type()) {
      case NUMBER -> {
        NumberRange own = NumberRange.of((Numbers) group[field], count, column.isAsRead());
        ranges[field] = ranges[field].and(own);
        yield ranges[field].type(name);
      }
      case FLOAT -> optional(PrimitiveTypeName.DOUBLE).named(name);
      case BOOLEAN -> optional(PrimitiveTypeName.BOOLEAN).named(name);
      case DATE -> optional(PrimitiveTypeName.INT32).as(dateType()).named(name);
      // With no zone, every reader shows the time that CSV would.
      case TIMESTAMP ->
          optional(PrimitiveTypeName.INT64).as(timestampType(false, TimeUnit.MICROS)).named(name);
      case TEXT, CELLS -> optional(PrimitiveTypeName.BINARY).as(stringType()).named(name);
    };
  }

  private ChunkWriter draftOf(MessageType schema) throws IOException {
    if (draft == null || !draft.schema.equals(schema)) {
      endDraft();
      drafts.add(ParquetParts.draftOf(path, drafts.size()));
      draft = new ChunkWriter(drafts.get(drafts.size() - 1), schema, conf);
    }
    return draft;
  }

  private void endDraft() throws IOException {
    if (draft != null) {
      draft.finish();
      draft.close();
      draft = null;
    }
  }
}
