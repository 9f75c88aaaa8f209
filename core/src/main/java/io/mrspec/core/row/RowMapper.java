package io.mrspec.core.row;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextInput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A mapper that says how its rows are read and what is shuffled, and leaves the rest to the engine.
 *
 * @param <K> {@link Tuple}, or {@code Text} if the key is one column of text
 * @param <V> {@link Tuple}, or {@code NullWritable} if the key is all
 */
public abstract class RowMapper<K, V> extends BlockMapper<K, V> implements DeclaresSchema {
  private @Nullable MappedRows rows;

  /** The key, and the values or aggregates. Reduce tasks ask too, and call no {@code setup}. */
  protected abstract Schema schema(Configuration conf);

  /** How the input is read. Called once in each task, after {@code setup}. */
  protected abstract RowReader reader(Configuration conf);

  /**
   * Writes a row any number of times, perhaps changed. Columns that the reader does not fill start
   * as missing. Throw a {@link BadRowException} to make the row a bad record.
   */
  protected void mapRow(Row row, RowWriter out) throws IOException, InterruptedException {

    out.write(row);
  }

  @Override
  protected final void mapBlocks(TextInput input, Emitter<K, V> out)
      throws IOException, InterruptedException {
    rows().writingTo(out).read(input, rows());
  }

  @Override
  protected final void mapPart(FilePart part, Emitter<K, V> out)
      throws IOException, InterruptedException {
    rows().writingTo(out).read(part, rows());
  }

  @Override
  protected final void mapRecords(InputListener listener, Emitter<K, V> out)
      throws IOException, InterruptedException {
    if (HandedRows.columnsOf(taskContext().getConfiguration()).isPresent()) {
      HandedRows.read(taskContext(), listener, rows().writingTo(out).columns(), rows());
    } else {
      super.mapRecords(listener, out);
    }
  }

  @Override
  public final Schema declaredSchema(Configuration conf) {
    return schema(conf);
  }

  private MappedRows rows() {
    if (rows == null) {
      rows = new MappedRows(this, taskContext());
    }
    return rows;
  }
}
