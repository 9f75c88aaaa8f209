package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Turns the records of a group back into rows. */
final class ReducedRows {
  private final Schema schema;
  private final Batch batch;
  private final Row row;
  private final TupleLayout keyLayout;
  private final TupleLayout valueLayout;
  private final @Nullable Aggregation aggregation;
  private final Vector[] results;
  private final Bytes text = new Bytes(0);

  ReducedRows(Schema schema) {
    this.schema = schema;
    batch = new Batch(schema.columns(), 1);
    row = new Row(batch);
    keyLayout = TupleLayout.ofKey(batch, schema);
    valueLayout = TupleLayout.of(batch, schema.values());
    aggregation = schema.aggregates() ? new Aggregation(schema.values(), 1) : null;
    results = aggregation == null ? new Vector[0] : batch.vectorsOf(schema.values());
    if (schema.aggregates() && schema.key().size() > schema.groupSize()) {
      throw new IllegalArgumentException(
          "aggregates give one row for each group, so thenBy has nothing to order");
    }
  }

  /** Hadoop refills the key as the values are walked. */
  Iterable<Row> of(Object key, Iterable<Object> values) {
    if (aggregation != null) {
      aggregation.mergeAll(values);
      readKey(key);
      aggregation.finish(results, 0);
      return List.of(row);
    }
    return () ->
        new Iterator<>() {
          private final Iterator<Object> left = values.iterator();

          @Override
          public boolean hasNext() {
            return left.hasNext();
          }

          @Override
          public Row next() {
            Object value = left.next();
            readKey(key);
            if (value instanceof Tuple tuple) {
              valueLayout.read(tuple.bytes(), 0);
            }
            return row;
          }
        };
  }

  private void readKey(Object key) {
    batch.clear(1);
    readKey(key, schema, keyLayout, batch, text);
  }

  /** Fills the first row of a batch. {@code text} is room to work in. */
  static void readKey(Object key, Schema schema, TupleLayout keyLayout, Batch batch, Bytes text) {
    if (key instanceof Tuple tuple) {
      keyLayout.read(tuple.bytes(), 0);
    } else if (key instanceof Text whole && schema.isKeyedByOneText()) {
      text.view(whole.getBytes(), 0, whole.getLength());
      if (text.length() > 0) {
        ((Texts) batch.vectorOf(schema.key().get(0).column())).set(0, text);
      }
    } else {
      throw new IllegalArgumentException("a RowReducer can't take a key of " + key.getClass());
    }
  }
}
