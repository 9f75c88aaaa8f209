package io.mrspec.launcher.check;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.engine.EmptyReduceContext;
import io.mrspec.launcher.engine.Groups;
import io.mrspec.launcher.engine.KeyOrder;
import io.mrspec.launcher.engine.RecordCursor;
import io.mrspec.launcher.engine.SerializedRecord;
import io.mrspec.launcher.sample.Item;
import io.mrspec.launcher.sample.Tasks;
import io.mrspec.launcher.sample.Written;
import io.mrspec.launcher.task.PartKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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
    /** Each group has its own key object, and each value is an object of its own. */
    FRESH_OBJECTS,
    /** A second walk over the values starts from the first again. */
    SECOND_PASS
  }

  private final Favour favour;

  private KindReduce(Favour favour) {
    this.favour = favour;
  }

  /** The fewest records on which a favour changes what the job's reducer writes. */
  static Optional<Experiment.Difference> difference(Trial trial, Favour favour)
      throws IOException, InterruptedException {
    if (!trial.hasCustom(Role.REDUCER)
        || trial.job().part(Role.REDUCER).orElseThrow().isOldApi()
        || trial.sample().mapped().isEmpty()) {
      return Optional.empty();
    }
    // A reducer that fails here has asked for something that only Hadoop's own context has.
    Tasks tasks = trial.tasks();
    Experiment.Way kindly =
        records -> {
          Written written = tasks.reduce(records, new KindReduce(favour));
          return written.failed() ? tasks.reduce(records) : written;
        };
    return Experiment.against(trial, kindly).on(trial.sample().sorted(), trial.plainResult());
  }

  static List<String> evidence(Experiment.Difference found, String granted) {
    return List.of(
        Evidence.of(found.records()) + " give " + Evidence.of(found.usual(), found.other()),
        granted + ", they would give " + Evidence.of(found.other(), found.usual()));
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
        (Reducer<Object, Object, Object, Object>) PartKeys.create(conf, Role.REDUCER).orElseThrow();
    reducer.run(
        new KindContext(
            EmptyReduceContext.of(task), new Groups(sorted, KeyOrder.groupingOf(conf), conf), out));
  }

  private final class KindContext extends WrappedReducer<Object, Object, Object, Object>.Context {
    private final Groups groups;
    private final ObjectEmitter.Target<Object, Object> out;
    private final DataOutputBuffer buffer = new DataOutputBuffer();
    private final List<SerializedRecord> group = new ArrayList<>();
    private Writable key;
    private Writable value;
    private int next;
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
      next = 0;
      hasEnded = false;
      isRewound = false;
      for (boolean found = groups.nextGroup(); found && groups.hasNext(); ) {
        Writable read = (Writable) groups.next();
        group.add(
            new SerializedRecord(
                Item.serialize((Writable) groups.key(), buffer), Item.serialize(read, buffer)));
      }
      if (!group.isEmpty()) {
        key = Item.read(group.get(0).key(), favour == Favour.FRESH_OBJECTS ? blank(key) : key);
        value =
            Item.read(group.get(0).value(), favour == Favour.FRESH_OBJECTS ? blank(value) : value);
      }
      return !group.isEmpty();
    }

    @Override
    public boolean nextKeyValue() {
      throw new UnsupportedOperationException("records are served only by group");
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

    private Writable blank(Object like) {
      return like instanceof NullWritable nothing
          ? nothing
          : (Writable) ReflectionUtils.newInstance(like.getClass(), getConfiguration());
    }

    /** A reducer may rightly ask for the iterator again and again, to go on where it was. */
    private Iterator<Object> values() {
      if (favour == Favour.SECOND_PASS && hasEnded && !isRewound) {
        isRewound = true;
        next = 0;
      }
      return new Values();
    }

    private final class Values implements Iterator<Object> {

      @Override
      public boolean hasNext() {
        hasEnded = next == group.size();
        return !hasEnded;
      }

      @Override
      public Object next() {
        SerializedRecord record = group.get(next++);
        try {
          Item.read(record.key(), key);
          value = Item.read(record.value(), favour == Favour.FRESH_OBJECTS ? blank(value) : value);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        return value;
      }
    }
  }
}
