package io.mrspec.launcher.jar;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;

/** The methods that may run, from some that do. Any method of an object that is made may. */
final class ReachableCode {
  /** Methods that run in the driver, though tasks may use their class. */
  private static final Pattern OF_DRIVERS =
      Pattern.compile("(main|run)\\(\\[Ljava/lang/String;\\).|(getSplits|checkOutputSpecs)\\(.*");

  private final ClassFiles files;
  private final Predicate<String> isOwn;
  private final Map<MethodNode, ClassNode> reached = new LinkedHashMap<>();
  private final Deque<MethodNode> unread = new ArrayDeque<>();

  ReachableCode(ClassFiles files, Predicate<String> isOwn) {
    this.files = files;
    this.isOwn = isOwn;
  }

  static boolean isDrivers(MethodNode method) {
    return OF_DRIVERS.matcher(method.name + method.desc).matches();
  }

  boolean has(MethodNode method) {
    return reached.containsKey(method);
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

  /**
   * Whether a method of some classes does, that the other code never comes to. After {@link #uses}.
   */
  boolean definesComparator(Predicate<String> classes, ReachableCode other) {
    return reached.entrySet().stream()
        .filter(
            method ->
                !other.has(method.getKey())
                    && (classes.test(method.getValue().name) || isDrivers(method.getKey())))
        .flatMap(method -> Stream.of(method.getKey().instructions.toArray()))
        .anyMatch(
            step ->
                step instanceof MethodInsnNode call
                    && call.name.equals("define")
                    && call.owner.endsWith("/WritableComparator"));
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
