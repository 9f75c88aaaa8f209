package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Vector;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Writes rows of a batch as a task's output: all at once where the output is a table, and else as
 * records of a {@link Tuple} and a {@code NullWritable}.
 */
public final class ResultRows {
  /** A context or a record writer that may take rows without their records being made. */
  public interface Taker {
    /**
     * Takes {@code rows[0, count)} of the vectors, which are the result's columns in order. It
     * keeps none of its arguments. If it returns false, it has taken nothing.
     */
    boolean takeRows(Vector[] vectors, int[] rows, int count) throws IOException;
  }

  private final TaskInputOutputContext<?, ?, Object, Object> task;
  private final Vector[] vectors;
  private final TupleLayout layout;
  private final Tuple tuple = new Tuple();

  /**
   * @param columns the batch's columns in the result's order, with its types. One may occur twice,
   *     and their names may differ from the result's.
   */
  @SuppressWarnings("unchecked") // whoever takes a record checks its classes
  public ResultRows(TaskInputOutputContext<?, ?, ?, ?> task, Batch batch, List<Column> columns) {
    this.task = (TaskInputOutputContext<?, ?, Object, Object>) task;
    vectors = batch.vectorsOf(columns);
    layout = TupleLayout.of(batch, columns);
  }

  /** Writes {@code rows[0, count)}, in that order. A row may occur more than once. */
  public void write(int[] rows, int count) throws IOException, InterruptedException {
    if (count == 0 || (task instanceof Taker taker && taker.takeRows(vectors, rows, count))) {
      return;
    }
    for (int index = 0; index < count; index++) {
      layout.append(rows[index], tuple.bytes().clear());
      task.write(tuple, NullWritable.get());
    }
  }
}
