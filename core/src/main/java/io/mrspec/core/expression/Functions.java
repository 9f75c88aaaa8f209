package io.mrspec.core.expression;

import io.mrspec.core.row.Aggregate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import net.sf.jsqlparser.parser.ParseException;
import org.apache.hadoop.conf.Configuration;

/**
 * The functions and aggregates that plugins add. They win over built-in ones of their names, and a
 * class is loaded only if an expression calls it.
 */
public final class Functions {
  public static final Functions BUILT_IN =
      new Functions(Map.of(), Map.of(), Functions.class.getClassLoader());

  private static final String KEY_PREFIX = "mrspec.function.";

  private final Map<String, String> classNames;
  private final Map<String, Class<?>> loaded;
  private final ClassLoader loader;

  private Functions(
      Map<String, String> classNames, Map<String, Class<?>> loaded, ClassLoader loader) {
    this.classNames = classNames;
    this.loaded = loaded;
    this.loader = loader;
  }

  /** Each class is a {@link RowFunction} or an {@link Aggregate}. */
  public static Functions of(Map<String, Class<?>> installed) {
    Map<String, String> classNames = new TreeMap<>();
    Map<String, Class<?>> loaded = new TreeMap<>();
    installed.forEach(
        (name, type) -> {
          classNames.put(name.toLowerCase(Locale.ROOT), type.getName());
          loaded.put(name.toLowerCase(Locale.ROOT), type);
        });
    return new Functions(classNames, loaded, BUILT_IN.loader);
  }

  public static Functions read(Configuration conf) {
    return new Functions(conf.getPropsWithPrefix(KEY_PREFIX), Map.of(), conf.getClassLoader());
  }

  /** As the settings that {@link #read} reads. */
  public Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    classNames.forEach((name, className) -> settings.put(KEY_PREFIX + name, className));
    return settings;
  }

  /** The classes whose jars a task needs to read some expressions again, and to run them. */
  public List<Class<?>> classesFor(List<String> texts) {
    Set<Class<?>> classes = new LinkedHashSet<>();
    for (String text : texts) {
      for (Phrase phrase : Phrase.listOf(text)) {
        if (!phrase.first().is("*")
            && Parser.needsLibrary(phrase.withoutAlias().withoutDirection().tokens())) {
          classes.add(ParseException.class);
        }
        List<Token> tokens = phrase.tokens();
        for (int at = 0; at + 1 < tokens.size(); at++) {
          if (tokens.get(at + 1).is("(")) {
            classOf(tokens.get(at).lowerCase()).ifPresent(classes::add);
          }
        }
      }
    }
    return List.copyOf(classes);
  }

  boolean has(String name) {
    return classNames.containsKey(name);
  }

  List<String> names() {
    List<String> names = new ArrayList<>(classNames.keySet());
    names.addAll(BuiltIn.names());
    return names;
  }

  Optional<Operation> function(String name) {
    Optional<Class<?>> found = classOf(name);
    if (found.isPresent() && !RowFunction.class.isAssignableFrom(found.get())) {
      throw new ExpressionException(
          found.get().getName() + " is neither a RowFunction nor an Aggregate");
    }
    return found.map(type -> new InstalledFunction(name, () -> (RowFunction) make(type)));
  }

  Optional<Aggregate> aggregate(String name) {
    return classOf(name)
        .filter(Aggregate.class::isAssignableFrom)
        .map(type -> (Aggregate) make(type));
  }

  private Optional<Class<?>> classOf(String name) {
    try {
      return !has(name)
          ? Optional.empty()
          : Optional.of(
              loaded.containsKey(name)
                  ? loaded.get(name)
                  : Class.forName(classNames.get(name), false, loader));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("the class of the function '" + name + "' is missing", e);
    }
  }

  private static Object make(Class<?> type) {
    try {
      return type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new ExpressionException(
          type.getName()
              + " must be public, with a public constructor that takes nothing and succeeds: "
              + (e.getCause() == null ? e : e.getCause()));
    }
  }
}
