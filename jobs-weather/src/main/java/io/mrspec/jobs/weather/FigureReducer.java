package io.mrspec.jobs.weather;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Printable;
import io.mrspec.core.record.WritesCells;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReducer;
import io.mrspec.core.row.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobContext;

/** Writes one figure for all the readings of each key. */
public abstract class FigureReducer extends RowReducer<Text, Text> implements WritesCells {
  private final Bytes printed = new Bytes();
  private final Text cell = new Text();
  private final Text figure = new Text();

  FigureReducer() {}

  abstract BigDecimal figureOf(BigDecimal sum, BigDecimal count);

  @Override
  protected final Schema schema(JobContext job) {
    return TemperatureMapper.SCHEMA;
  }

  @Override
  protected final void reduceRows(Iterable<Row> rows, Context context)
      throws IOException, InterruptedException {
    for (Row row : rows) {
      Printable.printCell(row.utf8(TemperatureMapper.KEY), printed.clear());
      cell.set(printed.array(), 0, printed.length());
      BigDecimal value =
          figureOf(row.number(TemperatureMapper.SUM), row.number(TemperatureMapper.COUNT));
      figure.set(value.toPlainString());
      context.write(cell, figure);
    }
  }
}
