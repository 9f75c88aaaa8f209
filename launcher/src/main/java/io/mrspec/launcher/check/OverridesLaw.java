package io.mrspec.launcher.check;

import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.sample.Contents;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** A {@code map} or {@code reduce} with the wrong name or parameters compiles, and never runs. */
final class OverridesLaw implements Law {
  @Override
  public String name() {
    return "overrides";
  }

  @Override
  public String rule() {
    return "Hadoop calls only a method that overrides its own, and otherwise passes records through.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) {
    List<PlannedPart> parts = new ArrayList<>(trial.job().parts().values());
    for (PlannedSource source : trial.job().sources()) {
      if (source.mapper().isPresent()) {
        parts.add(source.mapper().get());
      }
    }
    for (PlannedPart part : parts) {
      boolean maps = Mapper.class.isAssignableFrom(part.type());
      Optional<Method> idle =
          maps || Reducer.class.isAssignableFrom(part.type())
              ? idleMethod(part.type(), maps)
              : Optional.empty();
      if (idle.isPresent()) {
        String wanted = maps ? "map(KEY, VALUE, Context)" : "reduce(KEY, Iterable<VALUE>, Context)";
        String found =
            Arrays.stream(idle.get().getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", idle.get().getName() + "(", ")"));
        return Breach.warning(
            Culprit.of(part),
            "has a method that is never called",
            List.of(found + " does not override " + wanted),
            "Put @Override on it, and the compiler will say what differs.");
      }
    }
    return Optional.empty();
  }

  /** A method that looks like the main one, in a class that leaves Hadoop's own in place. */
  private static Optional<Method> idleMethod(Class<?> type, boolean maps) {
    String name = maps ? "map" : "reduce";
    Class<?>[] erased = {
      Object.class,
      maps ? Object.class : Iterable.class,
      maps ? Mapper.Context.class : Reducer.Context.class
    };
    Optional<Method> idle = Optional.empty();
    Class<?> owner = type;
    for (; Contents.isCustom(owner); owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals("run")
            || (method.getName().equals(name)
                && Arrays.equals(method.getParameterTypes(), erased))) {
          return Optional.empty();
        }
        if (method.getName().toLowerCase(Locale.ROOT).startsWith(name)
            && method.getParameterCount() >= 3
            && !Modifier.isPrivate(method.getModifiers())) {
          idle = Optional.of(method);
        }
      }
    }
    return owner == Mapper.class || owner == Reducer.class ? idle : Optional.empty();
  }
}
