package io.mrspec.core.row;

import io.mrspec.core.record.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Shows a job's records to people, as cells under their columns' names. For the launcher. */
public final class RecordCells {
  /** A column that a job makes for itself is shown if a label follows this in its name. */
  public static final String LABEL = "\0=";

  private final Schema schema;
  private final Batch batch;
  private final Row row;

  private RecordCells(Schema schema) {
    this.schema = schema;
    batch = new Batch(schema.columns(), 1);
    row = new Row(batch);
  }

  public static RecordCells ofShuffle(Schema schema) {
    return new RecordCells(schema);
  }

  /** Of tuples that are whole rows. */
  public static RecordCells ofResult(List<Column> columns) {
    return new RecordCells(Schema.by().carrying(columns.toArray(Column[]::new)));
  }

  /** The cells of a result's row. */
  public Map<String, String> of(Tuple result) {
    batch.clear(1);
    row.fill(result);
    return cells(schema.columns());
  }

  /** The cells of a shuffled record. Its aggregates are shown as if it were all of its group. */
  public Map<String, String> of(Object key, Object value) {
    readKey(key);
    if (schema.aggregates()) {
      Aggregation aggregation = new Aggregation(schema.values(), 1);
      aggregation.mergeAll(List.of(value));
      aggregation.finish(batch.vectorsOf(schema.values()), 0);
    } else if (value instanceof Tuple tuple) {
      TupleLayout.of(batch, schema.values()).read(tuple.bytes(), 0);
    }
    return cells(schema.columns());
  }

  /** The cells that a key shares with its group. */
  public Map<String, String> ofGroup(Object key) {
    readKey(key);
    return cells(schema.columns().subList(0, schema.groupSize()));
  }

  private void readKey(Object key) {
    batch.clear(1);
    ReducedRows.readKey(key, schema, TupleLayout.ofKey(batch, schema), batch, new Bytes(0));
  }

  private Map<String, String> cells(List<Column> columns) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (Column column : columns) {
      String name = column.name();
      int label = name.indexOf(LABEL);
      if (label >= 0 || !name.startsWith("\0")) {
        cells.putIfAbsent(label < 0 ? name : name.substring(label + LABEL.length()), text(column));
      }
    }
    return cells;
  }

  private String text(Column column) {
    return column.type() != Column.Type.CELLS
        ? row.text(column)
        : row.cells(column).stream()
            .map(cell -> Objects.toString(cell, ""))
            .collect(Collectors.joining(", "));
  }
}
