package io.mrspec.launcher.submit;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.runtime.engine.OldGrouping;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.runtime.task.HostedInputFormat;
import io.mrspec.launcher.runtime.task.HostedOutputFormat;
import io.mrspec.launcher.runtime.task.MapperHost;
import io.mrspec.launcher.runtime.task.ReducerHost;
import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Sets which classes Hadoop's tasks construct: the hosts, or on stock Hadoop the user's own. */
final class TaskClasses {
  private static final Map<Role, Class<?>> HOSTS =
      Map.of(
          Role.INPUT_FORMAT, HostedInputFormat.class,
          Role.MAPPER, MapperHost.class,
          Role.REDUCER, ReducerHost.class,
          Role.OUTPUT_FORMAT, HostedOutputFormat.class);

  private TaskClasses() {}

  static void useHosts(JobConf conf) {
    Map<String, String> hosts = new HashMap<>();
    HOSTS.forEach(
        (role, host) -> {
          hosts.put(PartKeys.current(role), host.getName());
          hosts.put(PartKeys.old(role), "");
        });
    hosts.put(PartKeys.old(Role.PARTITIONER), "");
    if (conf.get(PartKeys.old(Role.REDUCER)) != null) {
      hosts.put(PartKeys.current(Role.GROUPING), OldGrouping.class.getName());
    }
    if (Tuning.usesFastCollector(conf)) {
      // Hadoop would construct one more, and never ask it.
      hosts.put(PartKeys.current(Role.PARTITIONER), "");
    }
    // Hadoop is about to put the number of real tasks in place of the number of turns.
    hosts.put(MRJobConfig.NUM_MAPS, "1");
    TaskSettings.disguise(conf, hosts);
    conf.setUseNewMapper(true);
    conf.setUseNewReducer(true);
  }

  /** Leaves a job of one source as a driver would submit it. */
  static void useOwn(JobConf conf) {
    TaskSettings.enterSource(conf, 0);

    boolean isMapOnly = conf.getNumReduceTasks() == 0;
    boolean endsOld = PartKeys.hasOwnCommitter(conf);
    Role lastOfMap = isMapOnly ? Role.OUTPUT_FORMAT : Role.PARTITIONER;
    conf.setUseNewMapper(
        !settleApi(
            conf,
            PartKeys.mapsInOldApi(conf) || (isMapOnly && endsOld),
            Role.INPUT_FORMAT,
            Role.MAPPER,
            lastOfMap));
    conf.setUseNewReducer(
        isMapOnly
            ? conf.getUseNewMapper()
            : !settleApi(conf, endsOld, Role.REDUCER, Role.OUTPUT_FORMAT));
  }

  /** On a cluster no host loads the user's jars, so they go on the tasks' own class path. */
  static void putShippedOnClassPath(JobConf conf) {
    List<String> names = TaskSettings.classPath(conf).stream().map(File::getName).toList();
    List<String> paths = new ArrayList<>();
    for (String entry : conf.getStrings(MRJobConfig.CACHE_FILES)) {
      URI uri = URI.create(entry);
      if (names.contains(uri.getFragment())) {
        paths.add(new Path(uri.getScheme(), uri.getAuthority(), uri.getPath()).toString());
      }
    }
    paths.addAll(conf.getStringCollection(MRJobConfig.CLASSPATH_FILES));
    conf.set(MRJobConfig.CLASSPATH_FILES, String.join(",", paths));
  }

  /** Returns whether a side is of the old API, and then names a class of both by its old key. */
  private static boolean settleApi(JobConf conf, boolean isKnownOld, Role... side) {
    boolean isOld =
        isKnownOld || Stream.of(side).anyMatch(role -> conf.get(PartKeys.old(role)) != null);
    for (Role role : side) {
      String name = conf.get(PartKeys.current(role));
      if (isOld && name != null) {
        conf.setIfUnset(PartKeys.old(role), name);
        conf.unset(PartKeys.current(role));
      }
    }
    return isOld;
  }
}
