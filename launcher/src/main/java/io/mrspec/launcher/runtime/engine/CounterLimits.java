package io.mrspec.launcher.runtime.engine;

import java.lang.reflect.Field;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.Limits;

/** Hadoop's limits on counters, which it fixes for the whole process when it is first asked. */
public final class CounterLimits {
  private CounterLimits() {}

  /**
   * Raises them to what a job's settings allow. None is lowered, since other jobs may be running.
   */
  public static synchronized void raiseTo(Configuration job) {
    Limits.init(job);
    raise("COUNTERS_MAX", Limits.getCountersMax(), job.getInt(MRJobConfig.COUNTERS_MAX_KEY, 0));
    raise("GROUPS_MAX", Limits.getGroupsMax(), job.getInt(MRJobConfig.COUNTER_GROUPS_MAX_KEY, 0));
  }

  private static void raise(String name, int limit, int wanted) {
    if (wanted <= limit) {
      return;
    }
    try {
      Field field = Limits.class.getDeclaredField(name);
      field.setAccessible(true);
      field.setInt(null, wanted);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this version of Hadoop has no Limits." + name, e);
    }
  }
}
