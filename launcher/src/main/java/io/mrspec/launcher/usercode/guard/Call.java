package io.mrspec.launcher.usercode.guard;

import java.io.File;
import java.nio.file.OpenOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.jspecify.annotations.Nullable;

/** A watched call that is about to be made. */
record Call(Rule rule, @Nullable Object receiver, List<@Nullable Object> arguments) {
  private static final Set<OpenOption> WRITING =
      Set.of(
          StandardOpenOption.WRITE, StandardOpenOption.APPEND, StandardOpenOption.DELETE_ON_CLOSE);

  /** The values that the rule points at. Under another overload, they may be of any type. */
  List<Object> operands() {
    List<Object> operands = new ArrayList<>();
    if (receiver != null && rule.operands().contains("this")) {
      operands.add(receiver);
    }
    for (int index = 0; index < arguments.size(); index++) {
      Object argument = arguments.get(index);
      if (argument != null
          && (rule.operands().contains(Integer.toString(index))
              || (rule.operands().contains("*") && isPath(argument)))) {
        operands.add(argument);
      }
    }
    return operands;
  }

  /** By a {@code RandomAccessFile}'s mode, or a channel's options. */
  boolean opensToWrite() {
    Object mode = arguments.size() > 1 ? arguments.get(1) : null;
    Object options = mode instanceof Object[] array ? Arrays.asList(array) : mode;
    return options instanceof Collection<?> given
        ? !Collections.disjoint(given, WRITING)
        : mode instanceof String letters && letters.contains("w");
  }

  Optional<Configuration> configuration() {
    for (Object argument : arguments) {
      if (argument instanceof JobContext context) {
        return Optional.of(context.getConfiguration());
      }
      if (argument instanceof Configuration conf) {
        return Optional.of(conf);
      }
    }
    return Optional.empty();
  }

  static boolean isPath(Object value) {
    return value instanceof File || value instanceof java.nio.file.Path || value instanceof Path;
  }
}
