package io.mrspec.launcher.jar;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;

/** Tells the static fields that start from the clock or from chance, and so differ in each copy. */
final class FirstValues {
  private final ClassFiles files;
  private final Predicate<String> isOwn;
  private final Map<ClassNode, Set<String>> varying = new HashMap<>();

  FirstValues(ClassFiles files, Predicate<String> isOwn) {
    this.files = files;
    this.isOwn = isOwn;
  }

  boolean vary(ClassNode owner, String field) {
    Set<String> fields = varying.get(owner);
    if (fields == null) {
      fields = new HashSet<>();
      varying.put(owner, fields);
      for (MethodNode method : owner.methods) {
        if (method.name.equals("<clinit>")) {
          read(method, fields);
        }
      }
    }
    return fields.contains(field);
  }

  /** A field's value is made by the steps since the field before it got its own. */
  private void read(MethodNode initializer, Set<String> fields) {
    boolean varies = false;
    for (AbstractInsnNode step : initializer.instructions) {
      if (step.getOpcode() == Opcodes.PUTSTATIC) {
        if (varies) {
          fields.add(((FieldInsnNode) step).name);
        }
        varies = false;
      } else {
        varies = varies || varies(step, new HashSet<>());
      }
    }
  }

  private boolean varies(AbstractInsnNode step, Set<MethodNode> seen) {
    if (step instanceof FieldInsnNode field && step.getOpcode() == Opcodes.GETSTATIC) {
      return files.find(field.owner).filter(owner -> vary(owner, field.name)).isPresent();
    }
    if (!(step instanceof MethodInsnNode call)) {
      return false;
    }
    return KnownLibraries.VARIES.matcher(call.owner + "." + call.name + call.desc).matches()
        || (isOwn.test(call.owner)
            && files.find(call.owner).stream()
                .flatMap(owner -> owner.methods.stream())
                .filter(method -> method.name.equals(call.name) && seen.add(method))
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .anyMatch(inner -> varies(inner, seen)));
  }
}
