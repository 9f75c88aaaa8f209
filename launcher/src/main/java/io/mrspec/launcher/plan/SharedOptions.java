package io.mrspec.launcher.plan;

import io.mrspec.core.spec.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Parts whose options are of one record read them from the same settings of a task. */
final class SharedOptions {
  private SharedOptions() {}

  static void refuseClashes(
      PlannedJob job, PlannedSource source, BiConsumer<Location, String> refusals) {
    List<PlannedPart> parts = new ArrayList<>(source.inputFormat().stream().toList());
    source.mapper().ifPresent(parts::add);
    parts.addAll(job.parts().values());
    parts.removeIf(part -> part.optionsType().isEmpty());
    Map<List<Object>, Object> seen = new HashMap<>();
    for (PlannedPart part : parts) {
      for (var option : part.options().entrySet()) {
        Object value = option.getValue().value(PartResolver::provisional);
        Object earlier = seen.putIfAbsent(List.of(part.optionsType(), option.getKey()), value);
        if (earlier != null && !isSame(earlier, value)) {
          refusals.accept(
              option.getValue().at(),
              "two parts share the option '%s', so it can't be both '%s' and '%s'"
                  .formatted(option.getKey(), earlier, value));
        }
      }
    }
  }

  /** A list may be written with commas too. */
  private static boolean isSame(Object one, Object other) {
    if (one instanceof List == other instanceof List) {
      return one.equals(other);
    }
    return one instanceof List
        ? one.equals(List.of(other.toString().strip().split("\\s*,\\s*", -1)))
        : isSame(other, one);
  }
}
