package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The slots of one {@link Aggregate} for one group. At first they are 0, and numbers missing. */
public final class State {
  private final Numbers slots;
  private final Decimal decimal = new Decimal();
  private int first;

  State(Numbers slots) {
    this.slots = slots;
  }

  public long whole(int slot) {
    return slots.packed()[first + slot];
  }

  public void setWhole(int slot, long value) {
    slots.packed()[first + slot] = value;
  }

  public double real(int slot) {
    return Double.longBitsToDouble(whole(slot));
  }

  public void setReal(int slot, double value) {
    setWhole(slot, Double.doubleToRawLongBits(value));
  }

  /** One of the {@linkplain Aggregate#numberSlots exact numbers}. */
  public @Nullable BigDecimal number(int slot) {
    return whole(slot) == Packed.MISSING ? null : slots.get(first + slot, decimal).toBigDecimal();
  }

  public void setNumber(int slot, BigDecimal value) {
    slots.set(first + slot, value);
  }

  State moveTo(int place) {
    first = place;
    return this;
  }
}
