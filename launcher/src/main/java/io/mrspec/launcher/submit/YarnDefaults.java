package io.mrspec.launcher.submit;

import io.mrspec.launcher.job.TaskSettings;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * Half of a job's settings are YARN's defaults, and the local runner writes them all as XML twice
 * and parses them four times.
 */
final class YarnDefaults {
  private static final String RESOURCE = "yarn-default.xml";

  private YarnDefaults() {}

  /** Takes them from a local job and from the process, unless any class of the user's may ask. */
  static void dropIfUnread(Configuration conf) {
    if (!Scratch.ownsProcess() || !TaskSettings.classPath(conf).isEmpty()) {
      return;
    }
    for (var setting : conf) {
      if (Arrays.equals(conf.getPropertySources(setting.getKey()), new String[] {RESOURCE})) {
        conf.unset(setting.getKey());
      }
    }
    try {
      ((List<?>) FieldUtils.readStaticField(Configuration.class, "defaultResources", true))
          .remove(RESOURCE);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
