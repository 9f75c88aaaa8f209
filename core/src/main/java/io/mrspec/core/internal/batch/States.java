package io.mrspec.core.internal.batch;

/**
 * What a table keeps for each key: a few slots, all zero at first, to which the records of the
 * present batch are added. The table owns the slots, and may move them.
 */
public interface States {
  int slotCount();

  /**
   * Adds the records {@code [start, end)}, each to the slots from {@code places[record]} on.
   *
   * @return {@code end}, or the first record for which its slots are too full; new ones never are
   */
  int addAll(long[] slots, int[] places, int start, int end);

  /** The memory that the states take beside their slots. */
  default long extraBytes() {
    return 0;
  }

  /** Called when all states have been drained. */
  default void clear() {}
}
