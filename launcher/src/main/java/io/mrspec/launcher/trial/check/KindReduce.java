package io.mrspec.launcher.trial.check;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.runtime.engine.EmptyReduceContext;
import io.mrspec.launcher.runtime.engine.Groups;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.runtime.engine.RecordCursor;
import io.mrspec.launcher.runtime.engine.SerializedRecord;
import io.mrspec.launcher.runtime.task.Parts;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.Tasks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs a reducer as its author may have imagined Hadoop to, in one respect. */
final class KindReduce implements Tasks.Step {
  /** What the reducer is granted. */
  enum Favour {
    /** Nothing, to tell a favour's effect from anything else in which this context differs. */
    NONE,
    /** Each group has its own key object, and each value is an object of its own. */
    FRESH_OBJECTS,
    /** A second walk over the values starts from the first again. */
    SECOND_PASS,
    /** The array of a {@code Text} ends where the text does. */
    EXACT_BYTES,
    /** The opposite: there is always something after its end. */
    SPARE_BYTES,
    /** Fresh objects, a second pass and spare bytes at once. Most reducers notice none. */
    ALL;

    private boolean includes(Favour one) {
      return this == one || (this == ALL && one != EXACT_BYTES);
    }
  }

  private final Favour favour;
  private boolean hasResumed;

  KindReduce(Favour favour) {
    this.favour = favour;
  }

  /** Whether the favour makes the job's reducer write anything else than it does in Hadoop. */
  boolean matters(Trial trial) throws IOException, InterruptedException {
    return trial.job().part(Role.REDUCER).filter(Trial::runsCustomCode).isPresent()
        && !trial.sample().mapped().isEmpty()
        && (!Favour.ALL.includes(favour) || trial.anyFavourMatters())
        && changesResult(trial);
  }

  boolean changesResult(Trial trial) throws IOException, InterruptedException {
    return trial.differ(trial.plainResult(), way(trial).run(trial.sample().sorted()));
  }

  /** The fewest records on which it does. A favour that makes the reducer throw was none. */
  Optional<Experiment.Difference> difference(Trial trial) throws IOException, InterruptedException {
    return matters(trial)
        ? differenceFrom(Favour.NONE, trial).filter(found -> !found.other().failed())
        : Optional.empty();
  }

  Optional<Experiment.Difference> differenceFrom(Favour usual, Trial trial)
      throws IOException, InterruptedException {
    return new Experiment(trial, new KindReduce(usual).way(trial), way(trial))
        .on(trial.sample().sorted());
  }

  /** Whether the reducer has ever asked for its values again while some were left. */
  boolean hasResumed() {
    return hasResumed;
  }

  @Override
  @SuppressWarnings("unchecked") // the plan has checked the reducer's types
  public void run(
      MapContext<Object, Object, Object, Object> task,
      RecordCursor sorted,
      ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) task.getConfiguration();
    var reducer =
        (Reducer<Object, Object, Object, Object>) Parts.create(conf, Role.REDUCER).orElseThrow();
    reducer.run(
        new KindContext(
            EmptyReduceContext.of(task), new Groups(sorted, KeyOrder.groupingOf(conf), conf), out));
  }

  private Experiment.Way way(Trial trial) {
    return records -> trial.tasks().reduce(records, this);
  }

  /** Public, since a reducer may call its methods by reflection. */
  public final class KindContext extends WrappedReducer<Object, Object, Object, Object>.Context {
    private final Groups groups;
    private final ObjectEmitter.Target<Object, Object> out;
    private final DataOutputBuffer buffer = new DataOutputBuffer();
    private final List<SerializedRecord> group = new ArrayList<>();
    private Writable key;
    private Writable value;
    private int next;
    private int marked;
    private boolean hasEnded;
    private boolean isRewound;

    KindContext(
        ReduceContext<Object, Object, Object, Object> task,
        Groups groups,
        ObjectEmitter.Target<Object, Object> out) {
      new WrappedReducer<Object, Object, Object, Object>().super(task);
      this.groups = groups;
      this.out = out;
      key = blank(groups.key());
      value = blank(groups.value());
    }

    @Override
    public boolean nextKey() throws IOException {
      group.clear();
      for (boolean found = groups.nextGroup(); found && groups.hasNext(); ) {
        groups.next();
        keepRecord();
      }
      return startGroup();
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      group.clear();
      if (groups.nextRecord()) {
        keepRecord();
      }
      return startGroup();
    }

    @Override
    public Object getCurrentKey() {
      return key;
    }

    @Override
    public Object getCurrentValue() {
      return value;
    }

    @Override
    public Iterable<Object> getValues() {
      return this::values;
    }

    @Override
    public void write(Object written, Object itsValue) throws IOException, InterruptedException {
      out.write(written, itsValue);
    }

    private void keepRecord() throws IOException {
      group.add(
          new SerializedRecord(
              Item.serialize((Writable) groups.key(), buffer),
              Item.serialize((Writable) groups.value(), buffer)));
    }

    private boolean startGroup() throws IOException {
      next = 0;
      hasEnded = false;
      isRewound = false;
      if (!group.isEmpty()) {
        key = favour.includes(Favour.FRESH_OBJECTS) ? blank(key) : key;
        serve(group.get(0));
      }
      return !group.isEmpty();
    }

    private void serve(SerializedRecord record) throws IOException {
      Item.read(record.key(), key);
      value =
          Item.read(record.value(), favour.includes(Favour.FRESH_OBJECTS) ? blank(value) : value);
      if (favour == Favour.EXACT_BYTES || favour.includes(Favour.SPARE_BYTES)) {
        Tail tail = favour == Favour.EXACT_BYTES ? Tail.NONE : Tail.SEVEN;
        tail.putOn(key);
        tail.putOn(value);
      }
    }

    private Writable blank(Object like) {
      return like instanceof NullWritable nothing
          ? nothing
          : (Writable) ReflectionUtils.newInstance(like.getClass(), getConfiguration());
    }

    /** A reducer may rightly ask for the iterator again and again, to go on where it was. */
    private Iterator<Object> values() {
      if (favour.includes(Favour.SECOND_PASS) && hasEnded && !isRewound) {
        isRewound = true;
        next = 0;
      }
      hasResumed |= !isRewound && next > 0 && next < group.size();
      return new Values();
    }

    private final class Values implements ReduceContext.ValueIterator<Object> {
      @Override
      public boolean hasNext() {
        hasEnded = next == group.size();
        return !hasEnded;
      }

      @Override
      public Object next() {
        if (next == group.size()) {
          throw new NoSuchElementException("iterate past last value");
        }
        try {
          serve(group.get(next++));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        return value;
      }

      @Override
      public void mark() {
        marked = Math.max(0, next - 1);
      }

      @Override
      public void reset() {
        next = marked;
        hasEnded = false;
      }

      @Override
      public void clearMark() {}

      @Override
      public void resetBackupStore() {}
    }
  }
}
