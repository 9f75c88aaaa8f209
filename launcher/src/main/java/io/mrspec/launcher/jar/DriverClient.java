package io.mrspec.launcher.jar;

import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.job.QuickLocalFileSystem;
import io.mrspec.launcher.job.TaskSettings;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalClientProtocolProvider;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * What a driver takes for its cluster. A job that it stages here becomes a {@link DriverJob}, which
 * is then submitted under the same id. All other questions go to Hadoop's own client.
 */
final class DriverClient implements InvocationHandler {
  /** Names the driver's job in the configuration with which it is submitted again. */
  static final String JOB_ID = "mrspec.driver-job";

  private static final int LOCAL_POLL_MILLIS = 5;
  private static final int CLUSTER_POLL_MILLIS = 250;

  /** Makes Hadoop's own client for a configuration. */
  interface Opener {
    ClientProtocol open(Configuration conf) throws IOException;
  }

  private final Driver driver;
  private final Opener opener;
  private final ClientProtocol real;
  private final boolean isLocal;

  private DriverClient(Driver driver, Configuration conf) throws IOException {
    this.driver = driver;
    isLocal = TaskSettings.isLocal(conf);
    opener = isLocal ? new LocalClientProtocolProvider()::create : Yarn.opener(conf);
    real = opener.open(conf);
  }

  /** None for a framework that is neither the local runner nor YARN. */
  static Optional<ClientProtocol> create(Driver driver, Configuration conf) throws IOException {
    for (DriverJob job : driver.jobs()) {
      if (job.id().toString().equals(conf.get(JOB_ID)) && job.client().isEmpty()) {
        ClientProtocol own = job.open(conf);
        return Optional.of(
            proxy(
                (self, method, arguments) ->
                    method.getName().equals("getNewJobID")
                        ? job.idFor(own)
                        : call(own, method, arguments)));
      }
    }
    if (driver.request().isLocal()) {
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    }
    boolean isLocal = TaskSettings.isLocal(conf);
    if (!isLocal && !MRConfig.YARN_FRAMEWORK_NAME.equals(conf.get(MRConfig.FRAMEWORK_NAME))) {
      return Optional.empty();
    }
    // This is the very configuration by which the driver's Job will sleep.
    for (String key :
        List.of(Job.COMPLETION_POLL_INTERVAL_KEY, Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY)) {
      GivenSettings.replaceDefault(conf, key, isLocal ? LOCAL_POLL_MILLIS : CLUSTER_POLL_MILLIS);
    }
    // It would print the stack of each failed attempt.
    GivenSettings.replaceDefault(conf, Job.OUTPUT_FILTER, Job.TaskStatusFilter.NONE);
    String usual = LocalFileSystem.class.getName();
    if (conf.get("fs.file.impl", usual).equals(usual)) {
      QuickLocalFileSystem.install(conf, driver.request().workingFolder());
    }
    return Optional.of(proxy(new DriverClient(driver, conf)));
  }

  @Override
  public @Nullable Object invoke(Object self, Method method, Object @Nullable [] given)
      throws Throwable {
    Object[] arguments = given == null ? new Object[0] : given;
    if (method.getName().equals("getSystemDir") && isSubmitting()) {
      driver.expectJob();
    }
    if (method.getName().equals("getStagingAreaDir")) {
      // The local runner draws the number in its ids here.
      String usual = real.getStagingAreaDir();
      return isLocal
          ? new Path("file", null, driver.scratch().newFolder() + "/staging").toString()
          : usual + "-mrspec";
    }
    if (method.getName().equals("submitJob")) {
      Path staged = new Path((String) arguments[1]);
      DriverJob job =
          new DriverJob(driver, (JobID) arguments[0], staged, (Credentials) arguments[2], opener);
      driver.start(job);
      return job.onceStarted();
    }
    for (DriverJob job : driver.jobs()) {
      // The two APIs' ids never equal each other.
      if (arguments.length > 0 && arguments[0] instanceof JobID id && id.compareTo(job.id()) == 0) {
        return about(job, method, arguments);
      }
    }
    return call(real, method, arguments);
  }

  private @Nullable Object about(DriverJob job, Method method, Object[] arguments)
      throws Throwable {
    if (method.getName().equals("getJobStatus")) {
      return job.status();
    }
    if (method.getName().equals("killJob")) {
      job.kill();
      return null;
    }
    if (!job.hasStarted()) {
      Class<?> type = method.getReturnType();
      return type.isArray()
          ? java.lang.reflect.Array.newInstance(type.getComponentType(), 0)
          : type == Counters.class ? new Counters() : null;
    }
    Object answer = call(job.client().orElseThrow(), method, arguments);
    return answer instanceof Counters counters ? withoutOurs(counters) : answer;
  }

  /** A client hears nothing else of a job that Hadoop refuses. */
  private static boolean isSubmitting() {
    return !DriverJob.isOnThisThread()
        && Arrays.stream(Thread.currentThread().getStackTrace())
            .anyMatch(
                frame ->
                    frame.getClassName().equals(Job.class.getName())
                        && frame.getMethodName().equals("submit"));
  }

  private static Counters withoutOurs(Counters all) {
    Counters others = new Counters();
    for (CounterGroup group : all) {
      if (!group.getName().equals(TaskSettings.COUNTER_GROUP)) {
        others.addGroup(group);
      }
    }
    return others;
  }

  private static ClientProtocol proxy(InvocationHandler handler) {
    return (ClientProtocol)
        Proxy.newProxyInstance(
            DriverClient.class.getClassLoader(), new Class<?>[] {ClientProtocol.class}, handler);
  }

  private static @Nullable Object call(
      ClientProtocol client, Method method, Object @Nullable [] arguments) throws Throwable {
    try {
      return method.invoke(client, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  /** A class apart, so that a local run loads nothing of YARN. */
  private static final class Yarn {
    /** The clients share what remembers the application that the job's id stands for. */
    static Opener opener(Configuration conf) {
      ResourceMgrDelegate manager = new ResourceMgrDelegate(new YarnConfiguration(conf));
      return own -> new YARNRunner(own, manager);
    }
  }
}
