package io.mrspec.jobs.sort;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.table.TableReader;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.NullWritable;

/** Writes each row of a table as a composite key. The shuffle does the sorting. */
public final class RowMapper extends BlockMapper<SortKey, NullWritable> {
  private SortSchema schema;
  private Optional<Contenders> contenders;

  @Override
  protected void setup(Context context) {
    schema = Options.read(context.getConfiguration(), SortSchema.class);
    contenders = Contenders.of(context);
  }

  @Override
  protected void mapBlocks(TextInput input, Emitter<SortKey, NullWritable> out)
      throws IOException, InterruptedException {
    TableReader.read(
        input,
        schema.table(),
        schema,
        row -> out.write(row.key(), NullWritable.get()),
        parser -> parser.shortcut(contenders, out));
  }
}
