package io.mrspec.launcher.jar;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.plan.ClassNames;
import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Chooses a program's main class, where no manifest names one. */
final class MainClasses {
  private static final int MAX_LISTED = 30;

  private MainClasses() {}

  /** Takes it from the words. */
  static String ofJar(File jar, Collection<File> classPath, List<String> words) {
    String word = words.isEmpty() ? "" : words.get(0).replace('/', '.');
    if (new ClassFiles(classPath).find(word.replace('.', '/')).isPresent()
        || MainClasses.class.getResource("/" + word.replace('.', '/') + ".class") != null) {
      words.remove(0);
      return word;
    }
    List<String> mains = in(List.of(jar));
    return take(mains, words)
        .orElseThrow(
            () ->
                refusal(
                    jar,
                    mains,
                    words.isEmpty()
                        ? "names no main class"
                        : "names no main class, and has no class '" + words.get(0) + "'"));
  }

  /** The class that the first word names; else the file's top-level one, or the only one. */
  static String ofSources(File source, List<File> classes, List<String> words) {
    List<String> mains = in(classes);
    String topLevel = source.getName().replaceFirst("\\.java$", "");
    return take(mains, words)
        .or(() -> mains.stream().filter(name -> ("." + name).endsWith("." + topLevel)).findFirst())
        .or(() -> mains.stream().filter(name -> mains.size() == 1).findFirst())
        .orElseThrow(() -> refusal(source, mains, "has no one main class"));
  }

  /** The first word may leave out the package, and have a dot before a nested class. */
  private static Optional<String> take(List<String> mains, List<String> words) {
    String word = words.isEmpty() ? "" : words.get(0).replace('$', '.');
    List<String> meant =
        mains.stream().filter(name -> ("." + name.replace('$', '.')).endsWith("." + word)).toList();
    Optional<String> found =
        meant.stream()
            .filter(name -> meant.size() == 1 || name.length() == word.length())
            .findFirst();
    found.ifPresent(name -> words.remove(0));
    return found;
  }

  private static List<String> in(List<File> places) {
    ClassFiles files = new ClassFiles(places);
    return places.stream()
        .flatMap(place -> ClassNames.in(place).stream())
        .filter(
            name ->
                files.find(name.replace('.', '/')).stream()
                    .flatMap(type -> type.methods.stream())
                    .anyMatch(ClassFiles::isMain))
        .distinct()
        .sorted()
        .toList();
  }

  private static SpecException refusal(File program, List<String> mains, String fault) {
    if (mains.isEmpty()) {
      return new SpecException(program.getName() + " has no class with a main method");
    }
    return new SpecException(
        program.getName()
            + " "
            + fault
            + "; after it, name one of:\n  "
            + String.join("\n  ", mains.subList(0, Math.min(mains.size(), MAX_LISTED)))
            + (mains.size() > MAX_LISTED
                ? "\n  and " + (mains.size() - MAX_LISTED) + " more"
                : ""));
  }
}
