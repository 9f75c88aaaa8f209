package io.mrspec.core.row;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.internal.batch.States;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a batch as the keys and values that their schema declares. It is public for the
 * table pipelines.
 */
public final class RowRecords implements KeyedBatch {
  /**
   * Stands for an empty text among {@link #groups}, where no bytes are a missing one. It is no
   * UTF-8.
   */
  private static final Bytes EMPTY_TEXT = new Bytes().append(0xFF);

  private final Row row;
  private final Texts keys;

  /** The key's one text, where it is a tuple of that alone. A table needs no tuple for each row. */
  private final @Nullable Texts soleText;

  private final @Nullable TupleLayout keyLayout;
  private final TupleLayout valueLayout;
  private final @Nullable InTable inTable;
  private final @Nullable Aggregation oneByOne;
  private final int[] groupEnds = new int[CAPACITY];
  private final int[] ownPlaces = new int[CAPACITY];
  private final Texts values = new Texts(CAPACITY);
  private final Bytes keyBytes = new Bytes(0);
  private final Object key;
  private final Object value;
  private int size;
  private boolean hasKeys;
  private boolean hasValues;

  public RowRecords(Schema schema, Batch batch, JobContext job) {
    row = new Row(batch);
    key = create("key", job.getMapOutputKeyClass(), schema.isKeyedByOneText() ? Text.class : null);
    value =
        create(
            "value",
            job.getMapOutputValueClass(),
            schema.values().isEmpty() ? NullWritable.class : null);
    keyLayout = key instanceof Tuple ? TupleLayout.ofKey(batch, schema) : null;
    Texts text =
        schema.isKeyedByOneText() ? (Texts) batch.vectorOf(schema.key().get(0).column()) : null;
    keys = keyLayout != null ? new Texts(CAPACITY) : requireNonNull(text);
    soleText = keyLayout != null ? text : null;
    valueLayout = TupleLayout.of(batch, schema.aggregates() ? List.of() : schema.values());
    inTable = schema.aggregates() ? new InTable(new Aggregation(schema.values(), 0)) : null;
    oneByOne = schema.aggregates() ? new Aggregation(schema.values(), CAPACITY) : null;
    Arrays.setAll(ownPlaces, record -> inTable == null ? 0 : record * inTable.slotCount());
  }

  /** Writes the batch's first rows. */
  @SuppressWarnings("unchecked") // the records are of the job's own classes
  public void write(int count, Emitter<?, ?> out) throws IOException, InterruptedException {
    if (count == 0) {
      return;
    }
    size = count;
    hasKeys = false;
    hasValues = false;
    if (!(out instanceof Taker taker && taker.takeAll(this))) {
      for (int record = 0; record < count; record++) {
        ((Emitter<Object, Object>) out).write(key(record), value(record));
      }
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Texts keys() {
    if (!hasKeys && keyLayout != null) {
      keyLayout.setAll(size, keys, groupEnds);
      hasKeys = true;
    }
    return keys;
  }

  @Override
  public Texts groups() {
    if (soleText == null) {
      return keys();
    }
    if (!soleText.mayHoldEmpty()) {
      return soleText;
    }
    hasKeys = false;
    keys.clear(size);
    for (int record = 0; record < size; record++) {
      if (!soleText.isMissing(record)) {
        Bytes text = soleText.get(record, keyBytes);
        keys.set(record, text.length() == 0 ? EMPTY_TEXT : text);
      }
    }
    return keys;
  }

  @Override
  public int[] groupEnds() {
    keys();
    return groupEnds;
  }

  @Override
  public Object key(int record) {
    return keyWith(keys().get(record, keyBytes));
  }

  @Override
  public Object value(int record) {
    if (oneByOne != null) {
      if (!hasValues) {
        oneByOne.clear(size);
        oneByOne.addAll(row, ownPlaces, 0, size);
        hasValues = true;
      }
      oneByOne.append(ownPlaces[record], ((Tuple) value).bytes().clear());
    } else if (value instanceof Tuple tuple) {
      if (!hasValues) {
        valueLayout.setAll(size, values, ownPlaces);
        hasValues = true;
      }
      values.get(record, tuple.bytes());
    }
    return value;
  }

  @Override
  public @Nullable States states() {
    return inTable;
  }

  @Override
  public Object valueOf(long[] slots, int place) {
    Aggregation aggregation = requireNonNull(inTable).aggregation;
    aggregation.slots().moveTo(slots);
    aggregation.append(place, ((Tuple) value).bytes().clear());
    return value;
  }

  @Override
  public Object keyOf(Bytes group) {
    if (soleText == null) {
      return keyWith(group);
    }
    Bytes content = ((Tuple) key).bytes().clear();
    if (group.length() == 0) {
      content.append(TupleBytes.MISSING);
    } else if (!group.sameAs(EMPTY_TEXT)) {
      TupleBytes.appendText(group.array(), group.from(), group.to(), content);
    }
    return key;
  }

  private Object keyWith(Bytes content) {
    if (key instanceof Tuple tuple) {
      tuple.bytes().view(content.array(), content.from(), content.to());
    } else {
      ((Text) key).set(content.array(), content.from(), content.length());
    }
    return key;
  }

  private static Object create(String side, Class<?> type, @Nullable Class<?> alsoFit) {
    if (type != alsoFit && !Tuple.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(
          "with this schema, a RowMapper's "
              + side
              + " must be a Tuple"
              + (alsoFit == null ? "" : " or a " + alsoFit.getSimpleName())
              + ", not "
              + type.getName());
    }
    return type == NullWritable.class
        ? NullWritable.get()
        : ReflectionUtils.newInstance(type, null);
  }

  /** The aggregates' states, in slots that the engine's table owns. */
  private final class InTable implements States {
    private final Aggregation aggregation;

    InTable(Aggregation aggregation) {
      this.aggregation = aggregation;
    }

    @Override
    public int slotCount() {
      return aggregation.slotCount();
    }

    @Override
    public int addAll(long[] slots, int[] places, int start, int end) {
      aggregation.slots().moveTo(slots);
      int stop = aggregation.firstFull(places, start, end);
      aggregation.addAll(row, places, start, stop);
      return stop;
    }

    @Override
    public long extraBytes() {
      return aggregation.slots().largeBytes() + aggregation.listBytes();
    }

    @Override
    public void clear() {
      aggregation.clear(0);
    }
  }
}
