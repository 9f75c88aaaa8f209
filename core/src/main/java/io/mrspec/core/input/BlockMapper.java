package io.mrspec.core.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/**
 * A mapper that takes its text in blocks of many lines. Under any other driver or input format it
 * is an ordinary mapper, whose blocks hold one line each.
 *
 * <p>A task calls {@code setup} once, {@link #mapBlocks} for each of its files or splits, then
 * {@code cleanup}. Small files share a task.
 */
public abstract class BlockMapper<K, V> extends Mapper<LongWritable, Text, K, V> {
  /** What the launcher's context adds to Hadoop's. */
  public interface Host<K, V> {
    /** The task's next file or split, which the mapper closes. Empty after the last. */
    Optional<FilePart> nextPart() throws IOException;

    Emitter<K, V> emitter();

    InputListener listener();

    /** False where the records come from a named input format or another job. */
    boolean hasBlocks();

    /** As {@code progress()}, but free where nobody waits for it. */
    default void showLife() {}
  }

  private @Nullable Context taskContext;

  /** The context that {@code setup} was given. */
  protected final Context taskContext() {
    return requireNonNull(taskContext);
  }

  /** Where the input may be cut. Called after {@code setup}. */
  protected Cut cut() {
    return Cut.LINE;
  }

  /** Maps all the blocks of one file or split. */
  protected abstract void mapBlocks(TextInput input, Emitter<K, V> out)
      throws IOException, InterruptedException;

  /** Maps one file or split. A mapper of files that may be no text overrides it. */
  protected void mapPart(FilePart part, Emitter<K, V> out)
      throws IOException, InterruptedException {
    mapBlocks(part.text(cut()), out);
  }

  /** Maps the records of an input format or of another job, which by default must be lines. */
  protected void mapRecords(InputListener listener, Emitter<K, V> out)
      throws IOException, InterruptedException {
    mapBlocks(new ContextLines(taskContext(), listener), out);
  }

  @Override
  @SuppressWarnings("unchecked") // a host is made for the mapper that it is given to
  public final void run(Context context) throws IOException, InterruptedException {
    taskContext = context;
    setup(context);
    try {
      if (context instanceof Host<?, ?> host) {
        runIn((Host<K, V>) host);
      } else {

        // In a chain, only the configuration is this mapper's own.
        Class<?> value = new JobConf(context.getConfiguration()).getMapOutputValueClass();
        Emitter<K, V> out = new ObjectEmitter<>(context::write, value);
        mapRecords(InputListener.STRICT, out);
      }
    } finally {
      cleanup(context);
    }
  }

  @Override
  protected final void map(LongWritable offset, Text line, Context context) {
    throw new UnsupportedOperationException("a BlockMapper is started through run()");
  }

  private void runIn(Host<K, V> host) throws IOException, InterruptedException {
    if (!host.hasBlocks()) {
      mapRecords(host.listener(), host.emitter());
      return;
    }
    for (var next = host.nextPart(); next.isPresent(); next = host.nextPart()) {
      try (FilePart part = next.get()) {
        mapPart(part, host.emitter());
      }
    }
  }
}
