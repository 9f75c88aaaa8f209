package io.mrspec.launcher.jar;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.AnalyzerAdapter;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.FieldNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.apache.xbean.asm9.tree.VarInsnNode;

/**
 * What some methods do with the program's static fields. An object that a field holds counts as
 * changed unless all that is done with it, and with what is taken from it, is known to be reading.
 */
final class FieldUses {
  private final ClassFiles files;
  private final Predicate<String> isOwn;
  private final FirstValues firstValues;
  private final SortedSet<String> touched = new TreeSet<>();
  private final Set<String> changed = new HashSet<>();
  private final Set<String> assigned = new HashSet<>();
  private final Set<String> scratch = new HashSet<>();
  private final Set<String> holders = new HashSet<>();
  private final Set<String> usedUnfilled = new HashSet<>();

  /**
   * For each variable, parameter, result and field, the static fields whose objects may get there.
   */
  private final Map<String, Set<String>> held = new HashMap<>();

  private boolean hasGrown;

  FieldUses(ClassFiles files, Predicate<String> isOwn) {
    this.files = files;
    this.isOwn = isOwn;
    firstValues = new FirstValues(files, isOwn);
  }

  /** Those that may be read or written. Each is named as {@code a.B.field}. */
  SortedSet<String> touched() {
    return touched;
  }

  Set<String> changed() {
    return changed;
  }

  /** Those that are changed, and are more than room to work in. */
  List<String> kept() {
    return touched.stream()
        .filter(
            field ->
                changed.contains(field)
                    && (assigned.contains(field)
                        || !scratch.contains(field)
                        || (holders.contains(field) && usedUnfilled.contains(field))))
        .toList();
  }

  /** Reads the methods again until nothing new flows anywhere. */
  void read(Map<MethodNode, ClassNode> methods) {
    do {
      hasGrown = false;
      methods.forEach((method, type) -> method.instructions.forEach(new Flow(type, method)::step));
    } while (hasGrown);
  }

  private Set<String> heldBy(String place) {
    return held.getOrDefault(place, Set.of());
  }

  private void flow(Set<String> fields, String place) {
    if (!fields.isEmpty()) {
      hasGrown |= held.computeIfAbsent(place, absent -> new HashSet<>()).addAll(fields);
    }
  }

  /** Methods that may stand in for each other have one name. */
  private static String nameOf(ClassNode type, MethodNode method) {
    boolean isFixed =
        (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) != 0
            || method.name.equals("<init>");
    return (isFixed ? type.name : "") + "." + method.name + method.desc;
  }

  private List<ClassNode> ownLineage(String name) {
    return isOwn.test(name) ? files.lineage(name) : List.of();
  }

  /** Follows what comes from static fields through one method. */
  private final class Flow {
    private final ClassNode type;
    private final MethodNode method;
    private final String name;
    private final AnalyzerAdapter frame;
    private final Set<String> filled = new HashSet<>();
    private final NavigableMap<Integer, Set<String>> onStack = new TreeMap<>();

    Flow(ClassNode type, MethodNode method) {
      this.type = type;
      this.method = method;
      name = nameOf(type, method);
      frame = new AnalyzerAdapter(type.name, method.access, method.name, method.desc, null);
    }

    void step(AbstractInsnNode step) {
      int opcode = step.getOpcode();
      boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
      Set<String> result = new HashSet<>(isStatic ? touch((FieldInsnNode) step) : Set.of());
      if (frame.stack == null || opcode == Opcodes.JSR || opcode == Opcodes.RET) {
        // Code from before Java 6 does not say what is on the stack after a jump.
        changed.addAll(isStatic && mayChange((FieldInsnNode) step) ? result : Set.of());
        if (opcode < 0) {
          step.accept(frame);
        }
        return;
      }
      result.addAll(consume(step, frame.stack.size() - 1));
      step.accept(frame);
      if (frame.stack != null) {
        // What is read from an object takes that object's place on the stack, and so its origin.
        int top = frame.stack.size() - 1;
        onStack.tailMap(top, false).clear();
        if (opcode != Opcodes.PUTSTATIC) {
          result.addAll(at(top));
          onStack.put(top, result);
        }
        if (at(top).isEmpty()
            || top < 0
            || !(frame.stack.get(top) instanceof String object)
            || KnownLibraries.IMMUTABLE.matcher(object).matches()) {
          onStack.remove(top);
        }
      }
    }

    /** Notes what the step may change or pass on, and returns where its result may come from. */
    private Set<String> consume(AbstractInsnNode step, int top) {
      int opcode = step.getOpcode();
      if (step instanceof MethodInsnNode call) {
        return call(call, top);
      } else if (step instanceof InvokeDynamicInsnNode lambda
          && !lambda.name.startsWith("makeConcat")) {
        change(top + 2 - (Type.getArgumentsAndReturnSizes(lambda.desc) >> 2), top);
      } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
        changed.addAll(at(top - (opcode == Opcodes.LASTORE || opcode == Opcodes.DASTORE ? 3 : 2)));
      } else if (step instanceof FieldInsnNode field) {
        if (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC) {
          return heldBy(field.name + field.desc);
        }
        flow(at(top), field.name + field.desc);
        changed.addAll(
            opcode == Opcodes.PUTFIELD ? at(top - Type.getType(field.desc).getSize()) : Set.of());
      } else if (opcode == Opcodes.ARETURN) {
        flow(at(top), name);
      } else if (opcode == Opcodes.ASTORE) {
        flow(at(top), type.name + name + ((VarInsnNode) step).var);
      } else if (opcode == Opcodes.ALOAD) {
        int variable = ((VarInsnNode) step).var;
        Set<String> origins = new HashSet<>(heldBy(name + variable));
        origins.addAll(heldBy(type.name + name + variable));
        return origins;
      }
      return opcode == Opcodes.DUP ? at(top) : Set.of();
    }

    private Set<String> call(MethodInsnNode call, int top) {
      int receiver = top + 1 - (Type.getArgumentsAndReturnSizes(call.desc) >> 2);
      int first = call.getOpcode() == Opcodes.INVOKESTATIC ? receiver + 1 : receiver;
      for (ClassNode owner : ownLineage(call.owner)) {
        for (MethodNode target : owner.methods) {
          if (target.name.equals(call.name) && target.desc.equals(call.desc)) {
            for (int slot = first; slot <= top; slot++) {
              flow(at(slot), nameOf(owner, target) + (slot - first));
            }
            Set<String> result = heldBy(nameOf(owner, target));
            onStack.tailMap(first, true).clear();
            return result;
          }
        }
      }
      if (first == receiver && KnownLibraries.FILLS.matcher(call.name).matches()) {
        filled.addAll(at(receiver));
      }
      for (int slot = first; slot <= top; slot++) {
        at(slot).stream().filter(field -> !filled.contains(field)).forEach(usedUnfilled::add);
      }
      if (!KnownLibraries.READS.matcher(call.name).matches()
          && !KnownLibraries.WALKS.matcher(call.owner + "." + call.name).matches()) {
        change(first, KnownLibraries.TAKES.matcher(call.name).matches() ? receiver : top);
      }
      return Set.of();
    }

    private Set<String> at(int slot) {
      return onStack.getOrDefault(slot, Set.of());
    }

    /** By code that is not read here. That has no way to change an enum's constant. */
    private void change(int from, int to) {
      for (int slot = from; slot <= to; slot++) {
        if (!at(slot).isEmpty()
            && !files.isA(String.valueOf(frame.stack.get(slot)), KnownLibraries.ENUM)) {
          changed.addAll(at(slot));
        }
      }
    }

    private static boolean mayChange(FieldInsnNode step) {
      return step.desc.length() > 1
          && !KnownLibraries.IMMUTABLE.matcher(Type.getType(step.desc).getInternalName()).matches();
    }

    /** The field, unless it is a constant, the compiler's, or getting its first value. */
    private Set<String> touch(FieldInsnNode step) {
      for (ClassNode owner : files.lineage(step.owner)) {
        for (FieldNode field : owner.fields) {
          if (field.name.equals(step.name)) {
            boolean isFinal = (field.access & Opcodes.ACC_FINAL) != 0;
            boolean isIgnored =
                (field.access & Opcodes.ACC_SYNTHETIC) != 0
                    || (method.name.equals("<clinit>") && owner.equals(type))
                    || (isFinal && !isOwn.test(owner.name));
            boolean varies = !isIgnored && firstValues.vary(owner, field.name);
            return isIgnored || (isFinal && !varies && !mayChange(step))
                ? Set.of()
                : Set.of(note(owner.name.replace('/', '.') + "." + field.name, step, varies));
          }
        }
      }
      return Set.of();
    }

    private String note(String field, FieldInsnNode step, boolean varies) {
      touched.add(field);
      String heldType = Type.getType(step.desc).getInternalName();
      if (varies || step.getOpcode() == Opcodes.PUTSTATIC) {
        assigned.add(field);
        changed.add(field);
      } else if (files.isA(heldType, KnownLibraries.SCRATCH)) {
        scratch.add(field);
        if (files.isA(heldType, KnownLibraries.HOLDS)) {
          holders.add(field);
        }
      }
      return field;
    }
  }
}
