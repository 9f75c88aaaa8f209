package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.Reach;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A method with the wrong name or parameters compiles, and never runs. */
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
  public Optional<Breach> judge(Trial trial) throws IOException {
    List<PlannedPart> parts = new ArrayList<>(trial.job().parts().values());
    trial.job().sources().forEach(source -> source.mapper().ifPresent(parts::add));
    List<Breach> found = new ArrayList<>();
    for (PlannedPart part : parts.stream().flatMap(each -> each.members().stream()).toList()) {
      List<Method> own = new ArrayList<>();
      Class<?> base = part.type();
      for (; Contents.isCustom(base); base = base.getSuperclass()) {
        Collections.addAll(own, base.getDeclaredMethods());
      }
      if ((base == Mapper.class || base == Reducer.class) && !overrides(own, base, "run")) {
        for (String wanted : List.of(base == Mapper.class ? "map" : "reduce", "setup", "cleanup")) {
          for (Method method : overrides(own, base, wanted) ? List.<Method>of() : own) {
            if (standsFor(method, wanted) && !isCalled(method, part.type())) {
              found.add(breach(part, method, wanted));
            }
          }
        }
      }
    }
    return found.stream().max(Comparator.comparing(Breach::isError));
  }

  private static boolean overrides(List<Method> own, Class<?> base, String name) {
    Class<?>[] erased =
        Arrays.stream(base.getDeclaredMethods())
            .filter(method -> method.getName().equals(name))
            .findFirst()
            .orElseThrow()
            .getParameterTypes();
    return own.stream()
        .anyMatch(
            method ->
                method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), erased));
  }

  /** By its name; or, for one with a key, a value and a context, by its parameters. */
  private static boolean standsFor(Method method, String wanted) {
    String name = method.getName().toLowerCase(Locale.ROOT).replace("_", "");
    if (method.isSynthetic()) {
      return false;
    }
    return isHook(wanted)
        ? name.equals(wanted)
        : name.equals(wanted)
            || (method.getParameterCount() >= 3 && (name.startsWith(wanted) || writes(method)));
  }

  private static boolean isHook(String name) {
    return name.equals("setup") || name.equals("cleanup");
  }

  private static boolean writes(Method method) {
    return Arrays.stream(method.getParameterTypes())
        .anyMatch(
            type ->
                TaskAttemptContext.class.isAssignableFrom(type) || type == OutputCollector.class);
  }

  /** Whether it is a helper of a method that does run. */
  private static boolean isCalled(Method method, Class<?> type) throws IOException {
    String descriptor = org.apache.xbean.asm9.Type.getMethodDescriptor(method);
    return new Reach(type)
        .from("<init>", "setConf", "configure", "setup", "map", "reduce", "cleanup").stream()
            .anyMatch(
                step ->
                    step.name().equals(method.getName()) && step.descriptor().equals(descriptor));
  }

  private static Breach breach(PlannedPart part, Method method, String wanted) {
    String found =
        Arrays.stream(method.getParameterTypes())
            .map(Class::getSimpleName)
            .collect(Collectors.joining(", ", method.getName() + "(", ")"));
    String parameters =
        switch (wanted) {
          case "map" -> "(KEY, VALUE, Context)";
          case "reduce" -> "(KEY, Iterable<VALUE>, Context)";
          default -> "(Context)";
        };
    // One that is given no context may be a helper that was left over.
    return new Breach(
        writes(method) || (!isHook(wanted) && method.getName().equalsIgnoreCase(wanted)),
        Culprit.of(part),
        "has a method that is never called",
        List.of(found + " does not override " + wanted + parameters),
        "Put @Override on it, and the compiler will say what differs.");
  }
}
