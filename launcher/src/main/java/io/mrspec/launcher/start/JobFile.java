package io.mrspec.launcher.start;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.mrspec.launcher.job.TaskSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * The {@code job.xml} of a local job, which Hadoop writes twice and reads straight back. Nine in
 * ten of its settings are defaults, which the reader has already.
 */
public final class JobFile {
  private final StringBuilder xml = new StringBuilder("<configuration>");
  private boolean isPlain = true;

  private JobFile() {}

  /** Stands in for {@link Configuration#writeXml(OutputStream)}. */
  public static void write(Configuration conf, OutputStream out) throws IOException {
    if (TaskSettings.isLocal(conf)) {
      JobFile file = new JobFile();
      file.addNews(conf);
      if (file.isPlain) {
        out.write(file.xml.append("</configuration>").toString().getBytes(UTF_8));
        return;
      }
    }
    conf.writeXml(out);
  }

  private void addNews(Configuration conf) {
    Configuration reader = new JobConf();
    Map<String, String> known = new HashMap<>();
    reader.forEach(setting -> known.put(setting.getKey(), setting.getValue()));
    Set<String> finals = conf.getFinalParameters();
    for (var setting : conf) {
      String key = setting.getKey();
      String[] sources = requireNonNullElse(conf.getPropertySources(key), new String[0]);
      boolean isKnown =
          sources.length == 1
              && sources[0].endsWith("-default.xml")
              && !finals.contains(key)
              && setting.getValue().equals(known.get(key));
      if (!isKnown && !key.isEmpty()) {
        // The getter settles what an outdated key and its successor hold.
        String value = requireNonNullElse(conf.getRaw(key), setting.getValue());
        addProperty(key, value, finals.contains(key), sources);
      }
    }
  }

  private void addProperty(String key, String value, boolean isFinal, String[] sources) {
    xml.append("<property>");
    addElement("name", key);
    addElement("value", value);
    addElement("final", Boolean.toString(isFinal));
    for (String source : sources) {
      addElement("source", source);
    }
    xml.append("</property>\n");
  }

  private void addElement(String tag, String text) {
    for (int index = 0; index < text.length(); index++) {
      isPlain &= text.charAt(index) >= ' ' && text.charAt(index) <= '~';
    }
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    xml.append('<').append(tag).append('>').append(escaped).append("</").append(tag).append('>');
  }
}
