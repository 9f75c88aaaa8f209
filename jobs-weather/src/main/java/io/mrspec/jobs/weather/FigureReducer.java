package io.mrspec.jobs.weather;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.Cells;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Writes one figure for all the readings of each key. */
public abstract class FigureReducer extends Reducer<Text, Readings, Text, Text> {
  private final Readings total = new Readings();
  private final Bytes label = new Bytes(0);
  private final Bytes printed = new Bytes();
  private final Text cell = new Text();
  private final Text figure = new Text();

  FigureReducer() {}

  abstract BigDecimal figureOf(Readings readings);

  @Override
  protected final void reduce(Text key, Iterable<Readings> parts, Context context)
      throws IOException, InterruptedException {
    total.setSumOf(parts);
    Cells.print(label.view(key.getBytes(), 0, key.getLength()), printed.clear());
    cell.set(printed.array(), 0, printed.length());
    figure.set(figureOf(total).toPlainString().getBytes(UTF_8));
    context.write(cell, figure);
  }
}
