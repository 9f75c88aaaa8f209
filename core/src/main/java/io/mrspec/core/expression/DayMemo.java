package io.mrspec.core.expression;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_DAY;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Remembers a function of times that depends only on their day. A table has few days. */
final class DayMemo<T> implements LongFunction<T> {
  /** The days of 44 years. */
  private static final int SLOTS = 1 << 14;

  private record Known<T>(long day, T result) {}

  private final LongFunction<T> function;
  private final List<@Nullable Known<T>> slots = new ArrayList<>();

  DayMemo(LongFunction<T> function) {
    this.function = function;
  }

  @Override
  public T apply(long micros) {
    long day = Math.floorDiv(micros, MICROS_PER_DAY);
    Known<T> known = slots.isEmpty() ? null : slots.get((int) day & (SLOTS - 1));
    return known != null && known.day == day ? known.result : learn(day, micros);
  }

  private T learn(long day, long micros) {
    slots.addAll(Collections.nCopies(SLOTS - slots.size(), null));
    T result = function.apply(micros);
    slots.set((int) day & (SLOTS - 1), new Known<>(day, result));
    return result;
  }
}
