package io.mrspec.launcher.plan;

import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.reflect.TypeUtils;

/**
 * The key and value types that a part's class gives to its Hadoop base, through any classes
 * between.
 */
final class Signature {
  private final Class<?> type;
  private final Class<?> base;
  private final List<Type> arguments;
  private final Optional<Chain> chain;

  /** A chain takes what its first link does. */
  Signature(PlannedPart part) {
    this(
        part.members().get(0).type(),
        part.isOldApi() ? Roles.oldBase(part.role()) : Roles.currentBase(part.role()),
        part.chain());
  }

  Signature(Class<?> type, Class<?> base) {
    this(type, base, Optional.empty());
  }

  private Signature(Class<?> type, Class<?> base, Optional<Chain> chain) {
    this.type = type;
    this.base = base;
    this.chain = chain;
    Map<TypeVariable<?>, Type> bound = TypeUtils.getTypeArguments(type, base);
    arguments =
        Arrays.stream(base.getTypeParameters()).map(variable -> follow(variable, bound)).toList();
  }

  /** What the class declares that it takes; for an input format, what it gives. */
  RecordTypes declared() {
    return new RecordTypes(
        exact(arguments.get(0)), arguments.size() < 2 ? Optional.empty() : exact(arguments.get(1)));
  }

  boolean accepts(RecordTypes given) {
    return given.key().map(key -> bound(arguments.get(0)).isAssignableFrom(key)).orElse(true)
        && (arguments.size() < 2
            || given
                .value()
                .map(value -> bound(arguments.get(1)).isAssignableFrom(value))
                .orElse(true));
  }

  /** The types that it takes, for a message. */
  String takes() {
    return arguments.stream()
        .limit(2)
        .map(argument -> bound(argument).getSimpleName())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** What a mapper or reducer writes when it is given these types. */
  RecordTypes output(RecordTypes given) {
    if (chain.isPresent()) {
      return chain.get().output(given);
    }
    RecordTypes declared =
        new RecordTypes(resolve(arguments.get(2), given), resolve(arguments.get(3), given));
    return passesRecordsOn() ? declared.or(given) : declared;
  }

  private Optional<Class<?>> resolve(Type output, RecordTypes given) {
    if (output instanceof TypeVariable && output.equals(arguments.get(0))) {
      return given.key();
    }
    return output instanceof TypeVariable && output.equals(arguments.get(1))
        ? given.value()
        : exact(output);
  }

  /**
   * Whether it keeps Hadoop's own {@code map} or {@code reduce}, which write what they are given.
   */
  private boolean passesRecordsOn() {
    for (Class<?> each = type; each != base; each = each.getSuperclass()) {
      if (each == null
          || Arrays.stream(each.getDeclaredMethods())
              .anyMatch(method -> method.getName().matches("map|reduce|run|cleanup"))) {
        return false;
      }
    }
    return true;
  }

  private static Type follow(Type start, Map<TypeVariable<?>, Type> bound) {
    Type current = start;
    for (Type next = bound.get(current);
        next != null && !next.equals(current);
        next = bound.get(current)) {
      current = next;
    }
    return current;
  }

  /** Hadoop needs the very class of a record, so an interface or {@code Object} says nothing. */
  private static Optional<Class<?>> exact(Type argument) {
    Class<?> raw = bound(argument);
    boolean isExact =
        !(argument instanceof TypeVariable)
            && raw != Object.class
            && !Modifier.isAbstract(raw.getModifiers());
    return isExact ? Optional.of(raw) : Optional.empty();
  }

  private static Class<?> bound(Type argument) {
    if (argument instanceof TypeVariable<?> variable) {
      return bound(variable.getBounds()[0]);
    }
    return Objects.requireNonNullElse(TypeUtils.getRawType(argument, null), Object.class);
  }
}
