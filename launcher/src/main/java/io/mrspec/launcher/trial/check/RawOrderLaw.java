package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Spread;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapred.JobConf;

/** Finds an order that was written for objects, and that the shuffle does not follow. */
final class RawOrderLaw implements Law {
  private static final int KEYS = 32;

  @Override
  public String name() {
    return "raw-order";
  }

  @Override
  public String rule() {
    return "The shuffle calls only the compare that takes bytes, so that one must give the order you wrote.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    if (trial.job().isMapOnly()) {
      return Optional.empty();
    }
    Optional<Breach> breach = judge(trial, Role.SORT);
    return breach.isPresent() || !trial.has(Role.GROUPING) ? breach : judge(trial, Role.GROUPING);
  }

  private static Optional<Breach> judge(Trial trial, Role role)
      throws IOException, InterruptedException {
    Class<?> keyClass = trial.job().mapOutput().key().orElseThrow();
    Class<?> owner = trial.has(role) ? trial.job().typeOf(role) : keyClass;
    if (!Contents.isCustom(owner)
        || OrderedKey.class.isAssignableFrom(owner)
        || SortBytesComparator.class.isAssignableFrom(owner)) {
      return Optional.empty();
    }
    List<SampledRecord> keys = Spread.evenly(Keys.firstOfEach(trial.sample().sorted()), KEYS);
    try (Sandbox sandbox = trial.tasks().open()) {
      JobConf conf = sandbox.conf();
      Object comparator =
          role == Role.SORT
              ? conf.getOutputKeyComparator()
              : conf.getOutputValueGroupingComparator();
      Optional<Method> written =
          trial.has(role)
              ? objectMethod(comparator.getClass(), "compare", 2, conf)
              : objectMethod(conf.getMapOutputKeyClass(), "compareTo", 1, conf);
      KeyOrder raw = role == Role.SORT ? KeyOrder.sortOf(conf) : KeyOrder.groupingOf(conf);
      for (int a = 0; written.isPresent() && a < keys.size(); a++) {
        for (SampledRecord other : keys.subList(a + 1, keys.size())) {
          Item one = keys.get(a).key();
          int meant = call(written.get(), comparator, one.copy(sandbox), other.key().copy(sandbox));
          int used = Keys.compare(raw, keys.get(a), other);
          if (role == Role.SORT ? meant != used : (meant == 0) != (used == 0)) {
            return Optional.of(
                new Breach(
                    trial.has(role) && !hasOwnRawCompare(comparator.getClass()),
                    trial.culprit(role),
                    "has two orders, and the one for objects is not used",
                    List.of(
                        "its "
                            + written.get().getName()
                            + " of objects says "
                            + Evidence.comparison(one, meant, other.key()),
                        "the shuffle finds " + Evidence.comparison(one, used, other.key())),
                    "Override compare(WritableComparable, WritableComparable) of a plain WritableComparator, or mend the raw compare."));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Without one, a comparator that the job names has no effect at all. */
  private static boolean hasOwnRawCompare(Class<?> comparator) {
    return Arrays.stream(comparator.getMethods())
        .filter(method -> method.getName().equals("compare") && method.getParameterCount() == 6)
        .anyMatch(method -> Contents.isCustom(method.getDeclaringClass()));
  }

  /** The user's own method for keys as objects, whether or not it overrides anything. */
  private static Optional<Method> objectMethod(
      Class<?> type, String name, int parameters, JobConf conf) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(
            method ->
                method.getName().equals(name)
                    && method.getParameterCount() == parameters
                    && !method.isBridge()
                    && method.getReturnType() == int.class)
        .filter(
            method ->
                Modifier.isPublic(method.getModifiers())
                    && method.getParameterTypes()[0].isAssignableFrom(conf.getMapOutputKeyClass()))
        .filter(Method::trySetAccessible)
        .max(
            Comparator.comparing(
                method -> method.getParameterTypes()[0] == WritableComparable.class));
  }

  private static int call(Method method, Object comparator, Writable one, Writable other)
      throws IOException {
    try {
      return Integer.signum(
          (Integer)
              (method.getParameterCount() == 1
                  ? method.invoke(one, other)
                  : method.invoke(comparator, one, other)));
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }
}
