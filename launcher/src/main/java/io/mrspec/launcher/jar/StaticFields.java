package io.mrspec.launcher.jar;

import io.mrspec.launcher.job.GivenSettings;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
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

  private static final Pattern CLASS_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$.]*");

  /** Packages that are a library's, unless the program's own classes are there. */
  private static final Pattern PUBLISHED =
      Pattern.compile("(com|org|net|io|edu|it|de|javax|jakarta|scala|kotlin|picocli|ch)/.*");

  /** Hadoop calls an object of these types in tasks. */
  private static final Pattern OF_TASKS =
      Pattern.compile("org/apache/hadoop/(mapred|mapreduce|io|streaming)/(?!JobConf$).*");

  /** Methods that run in the driver, though tasks may use their class. */
  private static final Pattern OF_DRIVERS =
      Pattern.compile("(main|run)\\(\\[Ljava/lang/String;\\).|(getSplits|checkOutputSpecs)\\(.*");

  private final String mainClass;
  private final DriverLoader loader;
  private final Map<List<File>, ClassFiles> classes = new HashMap<>();
  private final Set<String> changedByEarlierJobs = new HashSet<>();
  private final SortedSet<String> sharedWithDriver = new TreeSet<>();

  StaticFields(String mainClass, DriverLoader loader) {
    this.mainClass = mainClass.replace('.', '/');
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
    named.forEach(name -> homes.add(homeOf(name)));
    Predicate<String> isOwn =
        name -> homes.contains(homeOf(name)) || !PUBLISHED.matcher(name).matches();

    Code tasks = new Code(files, isOwn);
    named.forEach(tasks::construct);
    FieldUses inTasks = tasks.uses();
    if (inTasks.touched().isEmpty()) {
      return Optional.empty();
    }
    FieldUses inDriver = driverBeside(tasks).uses();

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
  private Code driverBeside(Code tasks) {
    Code driver = new Code(tasks.files, tasks.isOwn);
    for (String name : loader.loaded()) {
      ClassNode type = tasks.isOwn.test(name) ? tasks.files.find(name).orElse(null) : null;
      if (type == null) {
        continue;
      }
      boolean servesTasks = tasks.files.isA(name, OF_TASKS);
      for (MethodNode method : type.methods) {
        boolean needsNoCaller =
            method.name.equals("<clinit>")
                || !(servesTasks || method.name.equals("<init>") || (method.access & Opcodes.ACC_STATIC) != 0);
        if (isDrivers(method) || (needsNoCaller && !tasks.reached.containsKey(method))) {
          driver.reach(type, method);
        }
      }
    }
    return driver;
  }

  private static boolean isDrivers(MethodNode method) {
    return OF_DRIVERS.matcher(method.name + method.desc).matches();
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

  /** The first two names of a class's package. */
  private static String homeOf(String className) {
    return className.replaceFirst("[^/]*$", "").replaceFirst("^([^/]*/[^/]*/).*", "$1");
  }

  /** The methods that may run, from some that do. Any method of an object that is made may. */
  private static final class Code {
    private final ClassFiles files;
    private final Predicate<String> isOwn;
    private final Map<MethodNode, ClassNode> reached = new LinkedHashMap<>();
    private final Deque<MethodNode> unread = new ArrayDeque<>();

    Code(ClassFiles files, Predicate<String> isOwn) {
      this.files = files;
      this.isOwn = isOwn;
    }

    void construct(String name) {
      reach(
          name,
          method ->
              method.name.startsWith("<")
                  || ((method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0
                      && !isDrivers(method)));
    }

    void reach(ClassNode type, MethodNode method) {
      if (reached.putIfAbsent(method, type) == null) {
        unread.add(method);
      }
    }

    FieldUses uses() {
      while (!unread.isEmpty()) {
        unread.remove().instructions.forEach(this::follow);
      }
      FieldUses uses = new FieldUses(files, isOwn);
      uses.read(reached);
      return uses;
    }

    private void follow(AbstractInsnNode step) {
      if (step instanceof MethodInsnNode call) {
        call(call.owner, call.name, call.desc);
      } else if (step instanceof FieldInsnNode field) {
        call(field.owner, "<clinit>", "()V");
      } else if (step instanceof InvokeDynamicInsnNode lambda) {
        for (Object argument : lambda.bsmArgs) {
          if (argument instanceof Handle target) {
            call(target.getOwner(), target.getName(), target.getDesc());
          }
        }
      }
    }

    private void call(String owner, String name, String descriptor) {
      if (name.equals("<init>")) {
        construct(owner);
      }
      reach(owner, method -> method.name.equals(name) && method.desc.equals(descriptor));
    }

    private void reach(String owner, Predicate<MethodNode> chosen) {
      if (isOwn.test(owner)) {
        for (ClassNode type : files.lineage(owner)) {
          type.methods.stream().filter(chosen).forEach(method -> reach(type, method));
        }
      }
    }
  }
}
