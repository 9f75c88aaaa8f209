package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.command.CommandParts;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FixedLengthInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileAsTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/**
 * Short names for what Hadoop itself brings. Unlike a plugin's name, each means a class that
 * depends on the role, and on the API of the classes beside it.
 */
final class HadoopParts {
  /** A name in one role. {@code old} is its class among those of the {@code mapred} API. */
  record Entry(Role role, Part part, Class<?> old) {
    Part in(boolean isOldApi) {
      return isOldApi ? new Part(part.name(), part.description(), old, part.options()) : part;
    }
  }

  static final Part INT_SUM =
      Part.of("int-sum", IntSumReducer.class, "Adds up the IntWritables of each key");

  static final List<Entry> ALL =
      List.of(
          input(
              "text",
              TextInputFormat.class,
              org.apache.hadoop.mapred.TextInputFormat.class,
              "Lines as raw bytes, with their offsets"),
          input(
              "key-value",
              KeyValueTextInputFormat.class,
              org.apache.hadoop.mapred.KeyValueTextInputFormat.class,
              "Lines, cut into a key and a value at the first tab"),
          input(
              "n-lines",
              NLineInputFormat.class,
              org.apache.hadoop.mapred.lib.NLineInputFormat.class,
              "A task for each line, or for each mapreduce.input.lineinputformat.linespermap"),
          input(
              "combined-text",
              CombineTextInputFormat.class,
              org.apache.hadoop.mapred.lib.CombineTextInputFormat.class,
              "Lines, with many files to a task"),
          input(
              "fixed-length",
              FixedLengthInputFormat.class,
              org.apache.hadoop.mapred.FixedLengthInputFormat.class,
              "Records of fixedlengthinputformat.record.length bytes"),
          input(
              "sequence-file",
              SequenceFileInputFormat.class,
              org.apache.hadoop.mapred.SequenceFileInputFormat.class,
              "The records of SequenceFiles or MapFiles"),
          input(
              "sequence-file-as-text",
              SequenceFileAsTextInputFormat.class,
              org.apache.hadoop.mapred.SequenceFileAsTextInputFormat.class,
              "The records of SequenceFiles, as text"),
          output(
              "text",
              TextOutputFormat.class,
              org.apache.hadoop.mapred.TextOutputFormat.class,
              "A line for each record, with a tab after the key"),
          output(
              "sequence-file",
              SequenceFileOutputFormat.class,
              org.apache.hadoop.mapred.SequenceFileOutputFormat.class,
              "SequenceFiles"),
          output(
              "map-file",
              MapFileOutputFormat.class,
              org.apache.hadoop.mapred.MapFileOutputFormat.class,
              "MapFiles, whose keys must come in order"),
          output(
              "discard",
              NullOutputFormat.class,
              org.apache.hadoop.mapred.lib.NullOutputFormat.class,
              "Writes nothing"),
          ofBoth(
              Role.PARTITIONER,
              Part.of(
                  "key-fields",
                  org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner.class,
                  "By the fields of mapreduce.partition.keypartitioner.options, such as -k1,1")),
          ofBoth(
              Role.SORT,
              Part.of(
                  "key-fields",
                  org.apache.hadoop.mapred.lib.KeyFieldBasedComparator.class,
                  "By the fields of mapreduce.partition.keycomparator.options, such as -k1,1 -k2,2nr")),
          ofBoth(Role.COMBINER, INT_SUM),
          ofBoth(Role.REDUCER, INT_SUM),
          command(Role.MAPPER, CommandParts.CommandMapper.class, CommandParts.OfMapper.class),
          command(Role.COMBINER, CommandParts.CommandCombiner.class, CommandParts.OfCombiner.class),
          command(Role.REDUCER, CommandParts.CommandReducer.class, CommandParts.OfReducer.class));

  private HadoopParts() {}

  private static Entry input(String name, Class<?> current, Class<?> old, String description) {
    return new Entry(Role.INPUT_FORMAT, Part.of(name, current, description), old);
  }

  private static Entry output(String name, Class<?> current, Class<?> old, String description) {
    return new Entry(Role.OUTPUT_FORMAT, Part.of(name, current, description), old);
  }

  private static Entry command(Role role, Class<?> type, Class<? extends Record> options) {
    return ofBoth(
        role,
        Part.of("command", type, "A program that reads and writes lines, as in Hadoop Streaming")
            .withOptions(options));
  }

  private static Entry ofBoth(Role role, Part part) {
    return new Entry(role, part, part.type());
  }
}
