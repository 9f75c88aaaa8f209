package io.mrspec.launcher.jar;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.plan.ClassNames;
import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.MethodNode;

/**
 * Reads a program's code for static fields that carry something into, out of or between a job's
 * tasks. Hadoop's local runner has one copy of each field. A job's tasks can have a copy each, and
 * run side by side, only if none of them could tell.
 */
final class StaticFields {
  /**
   * A field that the tasks must share.
   *
   * @param isBeyondJob the driver or an earlier job has a part in it
   */
  record Sharing(String field, boolean isBeyondJob) {}

  /** A jar with more classes than this has its libraries in it. */
  private static final int MOST_OWN_CLASSES = 1000;

  private static final Pattern CLASS_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$.]*");

  /** Packages that are a library's, unless the program's own classes are there. */
  private static final Pattern PUBLISHED =
      Pattern.compile("(com|org|net|io|edu|it|de|javax|jakarta|scala|kotlin|picocli|ch)/.*");

  private static final Pattern HOME =
      Pattern.compile("(org/apache/hadoop|org/apache|(com|io)/github|[^/]+)/[^/]+/");

  /** It holds a comparator for one class, not for a task's copy of that class. */
  private static final String COMPARATORS = "org.apache.hadoop.io.WritableComparator.comparators";

  /** Hadoop calls an object of these types in tasks. */
  private static final Pattern OF_TASKS =
      Pattern.compile("org/apache/hadoop/(mapred|mapreduce|io|streaming)/(?!JobConf$).*");

  private final String mainClass;
  private final DriverLoader loader;
  private final Set<String> besideMain;
  private final Map<List<File>, ClassFiles> classes = new HashMap<>();
  private final Set<String> changedByEarlierJobs = new HashSet<>();
  private final SortedSet<String> sharedWithDriver = new TreeSet<>();

  StaticFields(Class<?> main, DriverLoader loader) {
    mainClass = main.getName().replace('.', '/');
    List<String> names = ClassNames.in(UserCode.locationOf(main));
    besideMain =
        names.size() > MOST_OWN_CLASSES
            ? Set.of()
            : names.stream().map(name -> name.replace('.', '/')).collect(Collectors.toSet());
    this.loader = loader;
  }

  /** The fields that have carried something beyond a job so far. */
  synchronized List<String> sharedWithDriver() {
    return List.copyOf(sharedWithDriver);
  }

  synchronized Optional<Sharing> sharedBy(JobConf conf, List<File> classPath) {
    ClassFiles files = classes.computeIfAbsent(classPath, ClassFiles::new);
    Set<String> named = classesNamedIn(conf, files);
    Set<String> homes = new HashSet<>(Set.of(homeOf(mainClass)));
    Stream.of(Role.MAPPER, Role.COMBINER, Role.REDUCER)
        .flatMap(role -> PartKeys.className(conf, role).stream())
        .filter(name -> !name.startsWith("org.apache."))
        .forEach(name -> homes.add(homeOf(name.replace('.', '/'))));
    Predicate<String> isOwn =
        name ->
            besideMain.contains(name)
                || homes.contains(homeOf(name))
                || !PUBLISHED.matcher(name).matches();

    ReachableCode tasks = new ReachableCode(files, isOwn);
    named.forEach(tasks::construct);
    FieldUses inTasks = tasks.uses();
    boolean hasOwnKey =
        files.find(conf.getMapOutputKeyClass().getName().replace('.', '/')).isPresent();
    if (inTasks.touched().isEmpty() && !hasOwnKey) {
      return Optional.empty();
    }
    ReachableCode driver = driverBeside(tasks, files, isOwn);
    FieldUses inDriver = driver.uses();
    if (hasOwnKey && driver.definesComparator(type -> !files.isA(type, OF_TASKS), tasks)) {
      sharedWithDriver.add(COMPARATORS);
      return Optional.of(new Sharing(COMPARATORS, true));
    }

    List<String> beyond =
        inTasks.touched().stream()
            .filter(
                field ->
                    changedByEarlierJobs.contains(field)
                        || inDriver.changed().contains(field)
                        || (inTasks.changed().contains(field)
                            && inDriver.touched().contains(field)))
            .toList();
    sharedWithDriver.addAll(beyond);
    changedByEarlierJobs.addAll(inTasks.kept());
    return beyond.isEmpty()
        ? inTasks.kept().stream().findFirst().map(field -> new Sharing(field, false))
        : Optional.of(new Sharing(beyond.get(0), true));
  }

  /** The driver may have got anywhere in what it has loaded, by reflection if not by calls. */
  private ReachableCode driverBeside(
      ReachableCode tasks, ClassFiles files, Predicate<String> isOwn) {
    ReachableCode driver = new ReachableCode(files, isOwn);
    for (String name : loader.loaded()) {
      ClassNode type = isOwn.test(name) ? files.find(name).orElse(null) : null;
      if (type == null) {
        continue;
      }
      boolean servesTasks = files.isA(name, OF_TASKS);
      for (MethodNode method : type.methods) {
        boolean needsNoCaller =
            method.name.equals("<clinit>")
                || !(servesTasks
                    || method.name.equals("<init>")
                    || (method.access & Opcodes.ACC_STATIC) != 0);
        if (ReachableCode.isDrivers(method) || (needsNoCaller && !tasks.has(method))) {
          driver.reach(type, method);
        }
      }
    }
    return driver;
  }

  /** In any setting, since chains, several inputs and the user's own code name classes too. */
  private static Set<String> classesNamedIn(JobConf conf, ClassFiles files) {
    Set<String> named = new TreeSet<>();
    for (String value : GivenSettings.of(conf).values()) {
      CLASS_NAME
          .matcher(value)
          .results()
          .map(word -> word.group().replace('.', '/'))
          .filter(name -> name.matches("(.*/)?\\p{Lu}[^/]*") || name.length() == value.length())
          .filter(name -> files.find(name).isPresent())
          .forEach(named::add);
    }
    return named;
  }

  /** As much of a class's package as tells whose it is. */
  private static String homeOf(String className) {
    Matcher home = HOME.matcher(className);
    return home.lookingAt() ? home.group() : className.substring(0, className.lastIndexOf('/') + 1);
  }
}
