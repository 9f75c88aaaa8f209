package io.mrspec.launcher.cli;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * The command line as a Hadoop {@code Tool}, which is what {@code hadoop jar} starts. Jobs run
 * where the tool's configuration says, and Hadoop's generic options come before the command.
 */
public final class MrspecTool extends Configured implements Tool {
  /** What Hadoop's {@code -libjars} option sets. */
  private static final String GENERIC_JARS = "tmpjars";

  public static void main(String[] args) throws IOException {
    Logging.configure(Arrays.asList(args).contains("--verbose"));
    Main.exitAfter(() -> runWithGenericOptions(args));
  }

  private static int runWithGenericOptions(String[] args) {
    try {
      return ToolRunner.run(new MrspecTool(), args);
    } catch (Exception e) {
      new Commands().error(e.toString());
      return Commands.WRONG;
    }
  }

  @Override
  public int run(String[] args) {
    Configuration conf = getConf() == null ? new JobConf() : new JobConf(getConf());
    List<String> arguments = new ArrayList<>(List.of(args));
    for (String jar : conf.getTrimmedStrings(GENERIC_JARS)) {
      arguments.add("--jars=" + URI.create(jar).getPath());
    }
    conf.unset(GENERIC_JARS);
    Map<String, String> settings = new LinkedHashMap<>();
    for (var setting : conf) {
      String[] sources = conf.getPropertySources(setting.getKey());
      if (sources != null && sources[0].equals("from command line")) {
        settings.put(setting.getKey(), setting.getValue());
      }
    }
    return new Commands().asTool(conf, settings).execute(arguments.toArray(String[]::new));
  }
}
