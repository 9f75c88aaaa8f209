package io.mrspec.core.row;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.internal.batch.Vector;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.mapreduce.MapContext;

/**
 * Reads another job's records as rows. Those of a table job are tuples with that job's columns. Any
 * others have the columns {@code key} and {@code value}.
 */
public final class HandedRows {
  private static final int MOST_BYTES = 1 << 20;
  private static final Set<Class<?>> WHOLE =
      Set.of(
          ByteWritable.class,
          ShortWritable.class,
          IntWritable.class,
          LongWritable.class,
          VIntWritable.class,
          VLongWritable.class);

  private final MapContext<?, ?, ?, ?> task;
  private final Batch batch;
  private final Row row;
  private final Tuple converted = new Tuple();

  private HandedRows(MapContext<?, ?, ?, ?> task) {
    this.task = task;
    batch = new Batch(columnsOf(task.getConfiguration()).orElseThrow(), Batch.CAPACITY);
    row = new Row(batch);
  }

  /** The columns of records that are no rows. */
  public static List<Column> columnsFor(Class<?> key, Class<?> value) {
    return Stream.of(columnFor("key", key), columnFor("value", value))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Gives a sink all the task's records, and fills some columns of its batch. */
  public static void read(
      MapContext<?, ?, ?, ?> task, InputListener listener, List<Column> wanted, RowReader.Sink sink)
      throws IOException, InterruptedException {
    HandedRows handed = new HandedRows(task);
    Vector[] sources = handed.batch.vectorsOf(wanted);
    Vector[] targets = sink.batch().vectorsOf(wanted);
    int[] all = Batch.allRows();
    for (int size = handed.fill(); size > 0; size = handed.fill()) {
      sink.batch().clear(size);
      for (int column = 0; column < targets.length; column++) {
        targets[column].gather(sources[column], all, size);
      }
      sink.take(0, size, (index, refusal) -> listener.reject(handed.badRecord(index, refusal)));
      sink.endBatch();
    }
  }

  /** Those of the input that a map task reads, if the launcher has found any. */
  public static Optional<List<Column>> columnsOf(Configuration conf) {
    return ColumnLists.read(conf, ColumnLists.ofInput(conf.getInt(ColumnLists.INPUT_OF_TASK, 0)));
  }

  private int fill() throws IOException, InterruptedException {
    batch.clear(Batch.CAPACITY);
    int size = 0;
    for (long bytes = 0; size < Batch.CAPACITY && bytes < MOST_BYTES && task.nextKeyValue(); ) {
      Tuple tuple = tupleOf(task.getCurrentKey(), task.getCurrentValue());
      bytes += tuple.bytes().length();
      row.moveTo(size++);
      row.fill(tuple);
    }
    return size;
  }

  private Tuple tupleOf(Object key, Object value) {
    if (key.getClass() == Tuple.class && value instanceof NullWritable) {
      return (Tuple) key;
    }
    return converted.set(
        Stream.of(key, value)
            .filter(each -> !(each instanceof NullWritable))
            .map(HandedRows::cellOf)
            .toArray());
  }

  private BadRecord badRecord(int index, BadRowException refusal) {
    row.moveTo(index);
    return new BadRecord("the rows of the job before", 0, refusal.reason(), row.toString());
  }

  private static Optional<Column> columnFor(String name, Class<?> type) {
    boolean isFloat = type == DoubleWritable.class || type == FloatWritable.class;
    Column.Type ofOthers = type == BooleanWritable.class ? Column.Type.BOOLEAN : Column.Type.TEXT;
    return type == NullWritable.class
        ? Optional.empty()
        : Optional.of(
            Column.of(
                name,
                WHOLE.contains(type)
                    ? Column.Type.NUMBER
                    : isFloat ? Column.Type.FLOAT : ofOthers));
  }

  private static Object cellOf(Object written) {
    String text = written.toString();
    return switch (columnFor("", written.getClass()).orElseThrow().type()) {
      case NUMBER -> Long.valueOf(text);
      case FLOAT -> Double.valueOf(text);
      case BOOLEAN -> Boolean.valueOf(text);
      default -> text;
    };
  }
}
