package io.mrspec.launcher.runtime.task;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.util.ReflectionUtils;

/** Makes the objects that play a job's roles in a task or on a sample. */
public final class Parts {
  private Parts() {}

  /** A new instance of the role's class, as one of the current API, or a quicker equal of it. */
  public static Optional<Object> create(JobConf conf, Role role) {
    Class<?> type = conf.getClass(PartKeys.current(role), conf.getClass(PartKeys.old(role), null));
    if (type == RegexMapper.class) {
      return Optional.of(new QuickRegexMapper());
    }
    return Optional.ofNullable(type)
        .map(
            found ->
                adapt(role, InlineChain.insteadOf(ReflectionUtils.newInstance(found, conf), conf)));
  }

  /** The part as a class of the current API, which it may be already. See {@link OldMapper} too. */
  @SuppressWarnings("unchecked") // the plan has checked the part's types
  private static Object adapt(Role role, Object part) {
    if ((role == Role.REDUCER || role == Role.COMBINER) && !(part instanceof Reducer)) {
      return new OldReducer(
          (org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object>) part);
    }
    if (role == Role.INPUT_FORMAT && !(part instanceof InputFormat)) {
      return new OldInputFormat((org.apache.hadoop.mapred.InputFormat<Object, Object>) part);
    }
    if (role == Role.OUTPUT_FORMAT && !(part instanceof OutputFormat)) {
      return new OldOutputFormat((org.apache.hadoop.mapred.OutputFormat<Object, Object>) part);
    }
    return part;
  }
}
