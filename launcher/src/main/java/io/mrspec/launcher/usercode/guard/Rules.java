package io.mrspec.launcher.usercode.guard;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Type;

/** Finds the rule for a call that one loader's classes make, without loading any of them. */
final class Rules {
  private static final Map<String, List<Rule>> IN_TASKS = Rule.read("in-tasks.txt");
  private static final Map<String, List<Rule>> IN_SAMPLES =
      Rule.read("in-samples.txt", "in-tasks.txt");

  private final Map<String, List<Rule>> byMethod;
  private final URLClassLoader loader;
  private final Map<String, List<String>> supertypes = new ConcurrentHashMap<>();

  Rules(URLClassLoader loader, boolean inSample) {
    this.loader = loader;
    byMethod = inSample ? IN_SAMPLES : IN_TASKS;
  }

  Optional<Rule> find(String owner, String method) {
    for (Rule rule : byMethod.getOrDefault(method, List.of())) {
      // A subclass's constructor has parameters of its own, and its call of super is watched.
      if (method.equals(Rule.CONSTRUCTOR) ? owner.equals(rule.owner()) : isA(owner, rule.owner())) {
        return Optional.of(rule);
      }
    }
    return Optional.empty();
  }

  private boolean isA(String type, String ancestor) {
    if (type.equals(ancestor)) {
      return true;
    }
    for (String supertype : supertypes.computeIfAbsent(type, this::readSupertypes)) {
      if (isA(supertype, ancestor)) {
        return true;
      }
    }
    return false;
  }

  private List<String> readSupertypes(String type) {
    List<String> names = new ArrayList<>();
    try {
      URL own = loader.findResource(type + ".class");
      if (own != null) {
        ClassReader header = new ClassReader(new ClassFile(own).read());
        names.add(header.getSuperName());
        names.addAll(List.of(header.getInterfaces()));
      } else {
        Class<?> known = Class.forName(type.replace('/', '.'), false, loader.getParent());
        if (known.getSuperclass() != null) {
          names.add(Type.getInternalName(known.getSuperclass()));
        }
        for (Class<?> implemented : known.getInterfaces()) {
          names.add(Type.getInternalName(implemented));
        }
      }
    } catch (IOException | ClassNotFoundException | LinkageError | RuntimeException ignored) {
      // A class that can't be loaded can't be called either.
    }
    return names;
  }
}
