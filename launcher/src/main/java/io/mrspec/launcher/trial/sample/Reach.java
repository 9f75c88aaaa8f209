package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;

/** Reads, from its class files, what some methods of a class do and all that they call near it. */
public final class Reach {
  /** An instruction. Only one that uses a field or a method has an owner, a name and a type. */
  public record Step(int opcode, String owner, String name, String descriptor) {}

  /** A library's own workings are no concern: only packages with these first names are followed. */
  private static final int SHARED_PACKAGE_NAMES = 2;

  private final ClassLoader loader;
  private final List<String> lineage = new ArrayList<>();
  private final Map<String, Map<String, List<Step>>> classes = new HashMap<>();

  /** For a custom class. */
  public Reach(Class<?> type) {
    loader = type.getClassLoader();
    for (Class<?> owner = type; Contents.isCustom(owner); owner = owner.getSuperclass()) {
      lineage.add(owner.getName().replace('.', '/'));
    }
  }

  /** The internal names of the class and its custom superclasses. */
  List<String> lineage() {
    return lineage;
  }

  /** The steps of the class's methods of these names, and of those that they call. */
  public List<Step> from(String... names) throws IOException {
    Deque<Step> calls = new ArrayDeque<>();
    for (String name : names) {
      calls.add(new Step(Opcodes.INVOKEVIRTUAL, lineage.get(0), name, "("));
    }
    Set<String> visited = new HashSet<>();
    List<Step> steps = new ArrayList<>();
    for (Step call = calls.poll(); call != null; call = calls.poll()) {
      boolean makesInner = makesInner(call);
      for (String owner : lineage.contains(call.owner()) ? lineage : List.of(call.owner())) {
        for (var method : methodsOf(owner).entrySet()) {
          boolean isCalled =
              makesInner
                  ? !method.getKey().startsWith("<")
                  : method.getKey().startsWith(call.name() + call.descriptor());
          if (isCalled && visited.add(owner + method.getKey())) {
            steps.addAll(method.getValue());
            method.getValue().stream().filter(this::callsNearby).forEach(calls::add);
          }
        }
      }
    }
    return steps;
  }

  private boolean callsNearby(Step step) {
    return step.descriptor().startsWith("(")
        && (!step.name().equals("<init>") || makesInner(step))
        && !UserClassLoader.isShared(step.owner().replace('/', '.'))
        && lineage.stream().anyMatch(own -> domainOf(own).equals(domainOf(step.owner())));
  }

  /** Whoever makes an object of an anonymous class will have its methods called. */
  private static boolean makesInner(Step call) {
    return call.name().equals("<init>") && call.owner().matches(".*\\$\\d.*");
  }

  private static List<String> domainOf(String className) {
    List<String> names = List.of(className.split("/", -1));
    return names.subList(0, Math.min(SHARED_PACKAGE_NAMES, names.size() - 1));
  }

  /** By name and descriptor. An array, or a class that is missing, has none. */
  private Map<String, List<Step>> methodsOf(String className) throws IOException {
    Map<String, List<Step>> known = classes.get(className);
    if (known != null) {
      return known;
    }
    Map<String, List<Step>> methods = new LinkedHashMap<>();
    classes.put(className, methods);
    try (InputStream file = loader.getResourceAsStream(className + ".class")) {
      if (file != null) {
        ClassVisitor visitor =
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String descriptor, String signature, String[] thrown) {
                return new Steps(
                    methods.computeIfAbsent(name + descriptor, key -> new ArrayList<>()));
              }
            };
        new ClassReader(file).accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      }
    }
    return methods;
  }

  private static final class Steps extends MethodVisitor {
    private final List<Step> steps;

    Steps(List<Step> steps) {
      super(Opcodes.ASM9);
      this.steps = steps;
    }

    @Override
    public void visitInsn(int opcode) {
      steps.add(new Step(opcode, "", "", ""));
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      visitInsn(opcode);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      steps.add(new Step(opcode, owner, name, descriptor));
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      steps.add(new Step(opcode, owner, name, descriptor));
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle lambda) {
          steps.add(
              new Step(
                  Opcodes.INVOKEDYNAMIC, lambda.getOwner(), lambda.getName(), lambda.getDesc()));
        }
      }
    }
  }
}
