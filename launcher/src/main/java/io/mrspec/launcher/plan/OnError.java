package io.mrspec.launcher.plan;

import io.mrspec.core.parts.TableMapper;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.RowMapper;
import io.mrspec.launcher.job.PartKeys;
import java.util.Arrays;
import org.apache.hadoop.mapreduce.Mapper;

/** Tells where {@code on-error: reject} can't hold: a task goes on only between calls of map. */
final class OnError {
  private OnError() {}

  static void warnIfIdle(PlannedJob job, Planner.Scope scope) {
    if (!BadRowException.standsForErrors(job.conf())) {
      return;
    }
    job.sources().stream()
        .flatMap(source -> source.mapper().stream())
        .flatMap(mapper -> mapper.members().stream())
        .filter(
            mapper ->
                mapper.runsCommand() || PartKeys.hasRunner(job.conf()) || hasOwnLoop(mapper.type()))
        .forEach(
            mapper ->
                scope.warn(
                    mapper.at(),
                    "job '%s': %s takes its records in a loop of its own, so a failure in it fails the job in spite of 'on-error'"
                        .formatted(job.name(), mapper)));
  }

  private static boolean hasOwnLoop(Class<?> mapper) {
    boolean rejectsItself =
        RowMapper.class.isAssignableFrom(mapper)
            || TableMapper.class.isAssignableFrom(mapper)
            || Stateless.class.isAssignableFrom(mapper);
    return !rejectsItself
        && Arrays.stream(mapper.getMethods())
            .anyMatch(
                method ->
                    method.getName().equals("run") && method.getDeclaringClass() != Mapper.class);
  }
}
