package io.mrspec.launcher.jar;

import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.MethodNode;

/** Reads the classes of a class path without loading them. */
final class ClassFiles {
  private final UserClassLoader finder;
  private final Map<String, Optional<ClassNode>> read = new HashMap<>();

  ClassFiles(Collection<File> classPath) {
    finder = new UserClassLoader(List.copyOf(classPath));
  }

  static boolean isMain(MethodNode method) {
    return (method.access & Opcodes.ACC_STATIC) != 0
        && (method.name + method.desc).equals("main([Ljava/lang/String;)V");
  }

  /** By internal name. One that can't be read is Java's to report, if it is ever loaded. */
  Optional<ClassNode> find(String name) {
    return read.computeIfAbsent(name, this::parse);
  }

  /** The class and those of its supertypes that are on the class path, the nearest first. */
  List<ClassNode> lineage(String name) {
    List<ClassNode> lineage = new ArrayList<>(find(name).stream().toList());
    for (int index = 0; index < lineage.size(); index++) {
      supertypes(lineage.get(index))
          .flatMap(parent -> find(parent).stream())
          .filter(parent -> !lineage.contains(parent))
          .forEach(lineage::add);
    }
    return lineage;
  }

  /** Whether the class, or a supertype that it or its lineage names, has such a name. */
  boolean isA(String name, Pattern names) {
    return Stream.concat(Stream.of(name), lineage(name).stream().flatMap(ClassFiles::supertypes))
        .anyMatch(names.asMatchPredicate());
  }

  private static Stream<String> supertypes(ClassNode type) {
    return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream());
  }

  private Optional<ClassNode> parse(String name) {
    URL file = finder.findResource(name + ".class");
    // A jar may hold a copy of Hadoop, which is never loaded from there.
    if (file == null
        || (UserClassLoader.isShared(name.replace('/', '.'))
            && ClassFiles.class.getResource("/" + name + ".class") != null)) {
      return Optional.empty();
    }
    try (InputStream in = file.openStream()) {
      ClassNode type = new ClassNode();
      new ClassReader(in).accept(type, ClassReader.SKIP_DEBUG | ClassReader.EXPAND_FRAMES);
      return Optional.of(type);
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }
}
