package io.mrspec.jobs.flow;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.table.TableReader;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.Text;

/** Writes each row of a table as a phone with its flow. */
public final class FlowMapper extends BlockMapper<Text, Flow> {
  private FlowSchema schema;

  @Override
  protected void setup(Context context) {
    schema = Options.read(context.getConfiguration(), FlowSchema.class);
  }

  @Override
  protected void mapBlocks(TextInput input, Emitter<Text, Flow> out)
      throws IOException, InterruptedException {
    TableReader.read(
        input,
        schema.table(),
        schema,
        row -> row.emit(out),
        parser -> Optional.of(parser.shortcut(out)));
  }
}
