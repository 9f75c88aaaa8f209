package io.mrspec.launcher.job;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** Tells the settings that somebody has made from Hadoop's defaults. */
public final class GivenSettings {
  private GivenSettings() {}

  /** With their variables unexpanded. Which defaults are loaded depends on what else has run. */
  public static Map<String, String> of(Configuration conf) {
    Map<String, String> given = new TreeMap<>();
    for (var setting : conf) {
      if (!isDefault(conf, setting.getKey())) {
        given.put(setting.getKey(), setting.getValue());
      }
    }
    return given;
  }

  /** Sets a value unless somebody has. */
  public static void replaceDefault(Configuration conf, String key, Object value) {
    if (conf.getRaw(key) == null || isDefault(conf, key)) {
      conf.set(key, value.toString());
    }
  }

  private static boolean isDefault(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && sources[0].endsWith("-default.xml");
  }
}
