package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The context of a mapper whose exceptions are bad records. It holds back what the mapper writes
 * until it is done with a record, so that one which is set aside leaves nothing in the result.
 */
public final class HoldingContext extends MapRun.HostedContext {
  private static final int MAX_HELD_BYTES = 8 << 20;

  private final DataOutputBuffer bytes = new DataOutputBuffer();
  private final DataInputBuffer reader = new DataInputBuffer();

  /** For each key and value that is held, the object to read it into. */
  private final List<Writable> held = new ArrayList<>();

  private final Map<Class<?>, Writable> keys = new HashMap<>();
  private final Map<Class<?>, Writable> values = new HashMap<>();
  private final boolean isShuffled;
  private boolean isOnRecord;
  private boolean hasLetGo;
  private @Nullable Throwable failedWrite;

  HoldingContext(
      MapContext<Object, Object, Object, Object> task,
      SplitReader input,
      Emitter<Object, Object> out,
      InputListener listener) {
    super(task, input, out, listener);
    isShuffled = task.getNumReduceTasks() > 0;
  }

  @Override
  public synchronized boolean nextKeyValue() throws IOException, InterruptedException {
    release();
    hasLetGo = false;
    isOnRecord = super.nextKeyValue();
    return isOnRecord;
  }

  @Override
  public synchronized void write(Object key, Object value)
      throws IOException, InterruptedException {
    try {
      if (isOnRecord && canCopy(key) && canCopy(value) && bytes.getLength() < MAX_HELD_BYTES) {
        hold((Writable) key, keys);
        hold((Writable) value, values);
      } else {
        hasLetGo = true;
        release();
        super.write(key, value);
      }
    } catch (IOException | RuntimeException e) {
      failedWrite = e;
      throw e;
    }
  }

  @Override
  public synchronized void reject(String reason) throws IOException, InterruptedException {
    if (failedWrite != null) {
      // The fault lies past the mapper, as a full disk does.
      throw ExceptionUtils.asRuntimeException(failedWrite);
    }
    if (hasLetGo) {
      throw new IOException(
          reason
              + "; the record can't be set aside, since what the mapper wrote for it could not be"
              + " held back. Have the mapper read the whole record before it writes");
    }
    held.clear();
    bytes.reset();
    super.reject(reason);
  }

  @Override
  synchronized void finish() throws IOException, InterruptedException {
    release();
    super.finish();
  }

  /** What is not shuffled goes to a format as an object, which may hold more than it writes. */
  private boolean canCopy(@Nullable Object item) {
    return item instanceof Writable
        && (isShuffled
            || item instanceof Tuple
            || (item instanceof WritableComparable
                && item.getClass().getPackageName().equals(Text.class.getPackageName())));
  }

  private void hold(Writable item, Map<Class<?>, Writable> copies) throws IOException {
    item.write(bytes);
    held.add(
        copies.computeIfAbsent(
            item.getClass(),
            type ->
                item instanceof NullWritable
                    ? item
                    : (Writable) ReflectionUtils.newInstance(type, getConfiguration())));
  }

  private void release() throws IOException, InterruptedException {
    reader.reset(bytes.getData(), bytes.getLength());
    for (int index = 0; index < held.size(); index += 2) {
      held.get(index).readFields(reader);
      held.get(index + 1).readFields(reader);
      super.write(held.get(index), held.get(index + 1));
    }
    held.clear();
    bytes.reset();
  }
}
