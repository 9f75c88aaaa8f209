package io.mrspec.launcher.cli;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * The command line as a Hadoop {@code Tool}, which is what {@code hadoop jar} starts. Jobs run
 * where the tool's configuration says, and Hadoop's generic options come before the command.
 */
public final class MrspecTool extends Configured implements Tool {
  public static void main(String[] args) throws Exception {
    Logging.configure(Arrays.asList(args).contains("--verbose"));
    System.exit(ToolRunner.run(new MrspecTool(), args));
  }

  @Override
  public int run(String[] args) {
    Configuration conf = Objects.requireNonNullElseGet(getConf(), Configuration::new);
    Map<String, String> settings = new LinkedHashMap<>();
    for (var setting : conf) {
      String[] sources = conf.getPropertySources(setting.getKey());
      if (sources != null && sources[0].equals("from command line")) {
        settings.put(setting.getKey(), setting.getValue());
      }
    }
    return new Commands().asTool(conf, settings).execute(args);
  }
}
