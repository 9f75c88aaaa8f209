package io.mrspec.core.output;

import io.mrspec.core.format.JsonPrinter;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import java.util.List;

/** Prints each row as one JSON object, with a field for every column. */
final class JsonLines implements TextTableWriter.LinePrinter {
  private final Bytes[] openings;
  private final JsonPrinter[] values;

  JsonLines(List<Column> columns, Vector[] vectors) {
    openings = new Bytes[vectors.length];
    values = new JsonPrinter[vectors.length];
    for (int index = 0; index < vectors.length; index++) {
      openings[index] = new Bytes().append(index == 0 ? '{' : ',');
      JsonPrinter.printString(new Bytes().append(columns.get(index).name()), openings[index]);
      openings[index].append(':');
      values[index] = new JsonPrinter(columns.get(index), vectors[index]);
    }
  }

  @Override
  public void print(int row, Bytes out) {
    for (int index = 0; index < values.length; index++) {
      values[index].print(row, out.append(openings[index]));
    }
    out.append('}').append('\n');
  }
}
