package io.mrspec.launcher.usercode;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Tells when classes fail to link because the user's code and ours want two versions of one. */
public final class LibraryClash {
  private static final String NAME = "(?:[\\w$]++[./])+[A-Z][\\w$]*+";

  /** The class of a missing method, which its return type comes before. */
  private static final Pattern OWNER = Pattern.compile("(" + NAME + ")\\.[\\w$<>]+\\(");

  private static final Pattern ANY_CLASS = Pattern.compile("(" + NAME + ")");
  private static final int MAX_CHARACTERS = 2000;

  private LibraryClash() {}

  /**
   * A sentence that names the jars and the cure, if the failure is such a clash.
   *
   * @param loader the loader of the user's classes
   */
  public static Optional<String> explain(Throwable thrown, @Nullable ClassLoader loader) {
    for (Throwable cause : ExceptionUtils.getThrowableList(thrown)) {
      if (isMismatch(cause)) {
        for (String name : classesIn(cause)) {
          Optional<String> clash = explain(name, loader);
          if (clash.isPresent()) {
            return clash;
          }
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isMismatch(Throwable cause) {
    return cause instanceof IncompatibleClassChangeError
        || cause instanceof VerifyError
        || cause.getClass() == LinkageError.class
        || (cause instanceof ClassCastException && castsToNamesake(cause));
  }

  private static boolean castsToNamesake(Throwable cause) {
    List<String> names = find(ANY_CLASS, cause);
    return names.size() > 1 && names.get(0).equals(names.get(1));
  }

  /** The likeliest first. */
  private static List<String> classesIn(Throwable cause) {
    List<String> names = cause instanceof NoSuchMethodError ? find(OWNER, cause) : List.of();
    return names.isEmpty() ? find(ANY_CLASS, cause) : names;
  }

  private static List<String> find(Pattern pattern, Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    Matcher matcher =
        pattern.matcher(message).region(0, Math.min(message.length(), MAX_CHARACTERS));
    List<String> names = new ArrayList<>();
    while (matcher.find()) {
      names.add(matcher.group(1).replace('/', '.'));
    }
    return names;
  }

  private static Optional<String> explain(String name, @Nullable ClassLoader loader) {
    String file = name.replace('.', '/') + ".class";
    Optional<String> ours = jarOf(LibraryClash.class.getClassLoader().getResource(file));
    if (ours.isEmpty() || name.startsWith("io.mrspec.launcher.")) {
      return Optional.empty();
    }
    Optional<String> theirs =
        loader instanceof UserClassLoader user
            ? Optional.ofNullable(user.findResource(file)).map(url -> jarOf(url).orElse("classes"))
            : Optional.empty();
    String cure;
    if (UserClassLoader.isShared(name)) {
      cure = "Hadoop and mrspec must share that one with your code, so build against it.";
    } else if (theirs.isPresent()) {
      cure = "Leave yours out, or move it to another package, as Maven's Shade plugin does.";
    } else {
      cure = "Add the version that your code was built against to --jars.";
    }
    return Optional.of(
        "Two versions of a library clash: "
            + name
            + " is in mrspec's "
            + ours.get()
            + theirs.map(jar -> " and in your " + jar).orElse(", and your code expects another")
            + ". "
            + cure);
  }

  private static Optional<String> jarOf(@Nullable URL resource) {
    return Optional.ofNullable(resource)
        .filter(url -> url.getProtocol().equals("jar"))
        .map(url -> url.getPath().replaceFirst("!/.*", "").replaceFirst(".*/", ""));
  }
}
