package io.mrspec.launcher.cli;

import io.mrspec.core.plugin.Plugin;
import io.mrspec.launcher.job.CacheEntry;
import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.submit.TaskLibraries;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * The command line as a Hadoop {@code Tool}, which is what {@code hadoop jar} starts. Jobs run
 * where the tool's configuration says, and Hadoop's generic options come before the command.
 */
public final class MrspecTool extends Configured implements Tool {
  /** Starts again in a loader that prefers the package's libraries to the cluster's own. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    File[] jars =
        UserCode.locationOf(Plugin.class)
            .getParentFile()
            .listFiles((lib, name) -> name.endsWith(".jar") && !name.startsWith("hadoop-"));
    ClassLoader own =
        new ApplicationClassLoader(
            Stream.of(Objects.requireNonNull(jars))
                .map(File::getPath)
                .collect(Collectors.joining(File.pathSeparator)),
            MrspecTool.class.getClassLoader(),
            // Hadoop's globs throw this library's exceptions.
            List.of((TaskLibraries.OF_HADOOP + ",com.google.re2j.").split(",", -1)));
    Thread.currentThread().setContextClassLoader(own);
    Method start =
        own.loadClass(MrspecTool.class.getName()).getDeclaredMethod("start", String[].class);
    start.setAccessible(true);
    start.invoke(null, (Object) args);
  }

  static void start(String[] args) throws IOException {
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
    for (String jar : conf.getTrimmedStrings(CacheEntry.GENERIC_JARS)) {
      arguments.add("--jars=" + URI.create(jar).getPath());
    }
    conf.unset(CacheEntry.GENERIC_JARS);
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
