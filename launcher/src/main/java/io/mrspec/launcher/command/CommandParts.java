package io.mrspec.launcher.command;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.streaming.PipeCombiner;
import org.apache.hadoop.streaming.PipeMapper;
import org.apache.hadoop.streaming.PipeReducer;

/** The part {@code command} in its three roles. Each has options of its own. */
@SuppressWarnings("SameNameButDifferent") // each class has its own Context
public final class CommandParts {
  /** Whether a mapper's program gets its records' values alone. */
  public static final String IGNORE_KEY = "stream.map.input.ignoreKey";

  static final String RUN = "The program and its arguments, as a line or as a list of words";

  private CommandParts() {}

  /** The program's words, as a mapper. */
  public record OfMapper(@Option(RUN) List<String> run) {}

  /** The program's words, as a combiner. */
  public record OfCombiner(@Option(RUN) List<String> run) {}

  /** The program's words, as a reducer. */
  public record OfReducer(@Option(RUN) List<String> run) {}

  /** Gives the program a line for each record. */
  public static final class CommandMapper extends Mapper<Object, Object, Text, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      boolean readsLines =
          PartKeys.className(conf, Role.INPUT_FORMAT)
              .map(name -> name.matches("org\\.apache\\.hadoop\\..*\\.(Combine)?TextInputFormat"))
              .orElse(true);
      boolean ignoresKey = conf.getBoolean(IGNORE_KEY, readsLines);
      PipeMapper pipe = new PipeMapper();
      Command command =
          new Command(pipe, Role.MAPPER, Options.read(conf, OfMapper.class).run(), context);
      command.run(
          () -> {
            command.startListening();
            while (context.nextKeyValue()) {
              pipe.map(
                  ignoresKey ? NullWritable.get() : context.getCurrentKey(),
                  context.getCurrentValue(),
                  command,
                  command.reporter());
            }
          });
    }
  }

  /** Gives the program a line for each value, with its key, in the order of the keys. */
  public static final class CommandCombiner extends Reducer<Text, Text, Text, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      reduceAll(
          new PipeCombiner(),
          Role.COMBINER,
          Options.read(context.getConfiguration(), OfCombiner.class).run(),
          context);
    }
  }

  /** The same, as a reducer. */
  public static final class CommandReducer extends Reducer<Object, Object, Text, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      reduceAll(
          new PipeReducer(),
          Role.REDUCER,
          Options.read(context.getConfiguration(), OfReducer.class).run(),
          context);
    }
  }

  private static void reduceAll(
      PipeReducer pipe, Role role, List<String> words, Reducer<?, ?, Text, Text>.Context context)
      throws IOException, InterruptedException {
    Command command = new Command(pipe, role, words, context);
    command.run(
        () -> {
          while (context.nextKey()) {
            Object key = context.getCurrentKey();
            // As in the old API, the key stays the group's first, while the values are walked.
            Object first = RecordLines.copyOf(key);
            pipe.reduce(first, context.getValues().iterator(), command, command.reporter());
          }
        });
  }
}
