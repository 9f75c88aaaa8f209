package io.mrspec.core.internal.batch;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;

/**
 * A growing {@link ValueList} for each of many groups, as chains of chunks in one array. A list is
 * one slot of its group's state, which is 0 while it is empty.
 *
 * <pre>
 * slot:  [chunks: 16 bits][room in the last: 16 bits][where that room starts: 32 bits]
 * chunk: [values][room][the slot as it was before the chunk: 8 bytes][the chunk's start: 8 bytes]
 * </pre>
 */
public final class GroupLists {
  private static final int FIRST_CHUNK = 24;
  private static final int DOUBLINGS = 6;
  private static final int TRAILER = 2 * Long.BYTES;
  private static final int SHORT_VALUE = 2 * Long.BYTES;
  private static final int ROOM_SHIFT = 32;
  private static final int CHUNKS_SHIFT = 48;

  /** Some hundred kilobytes, so that no record of the shuffle is large. */
  private static final int MOST_CHUNKS = 200;

  private static final int QUICK_GROWTH_BYTES = 32 << 20;

  private final long mostSpareBytes;
  private final Bytes arena = new Bytes(0);
  private final Bytes cells = new Bytes();
  private final Bytes text = new Bytes(0);
  private final int[] from = new int[KeyedBatch.CAPACITY];
  private final int[] to = new int[KeyedBatch.CAPACITY];

  /** It takes memory ahead of its need, but about so many bytes at most. */
  public GroupLists(long spareBytes) {
    mostSpareBytes = Math.min(QUICK_GROWTH_BYTES, spareBytes);
  }

  /** Adds a column's rows {@code [start, end)} to the lists at their places plus an offset. */
  public void addAll(long[] slots, int[] places, int offset, Vector column, int start, int end) {
    byte[] values = find(column, start, end);
    for (int row = start; row < end; row++) {
      row = addWhileShort(slots, places, offset, values, row, end);
      if (row < end && !column.isMissing(row)) {
        int at = places[row] + offset;
        slots[at] = add(slots[at], values, from[row], to[row] - from[row]);
      }
    }
  }

  /** The first of some rows whose list should be handed on before it grows, or else the end. */
  public static int firstFull(long[] slots, int[] places, int offset, int start, int end) {
    for (int row = start; row < end; row++) {
      if (slots[places[row] + offset] >>> CHUNKS_SHIFT >= MOST_CHUNKS) {
        return row;
      }
    }
    return end;
  }

  /** Appends a list's values, in no particular order. */
  public void appendTo(long list, Bytes out) {
    byte[] chunks = arena.array();
    for (long rest = list; rest != 0; ) {
      int trailer = (int) rest + roomOf(rest);
      out.append(chunks, (int) EightBytes.word(chunks, trailer + Long.BYTES), (int) rest);
      rest = EightBytes.word(chunks, trailer);
    }
  }

  public long bytes() {
    return arena.length();
  }

  /** Forgets all lists, to which no slot may refer any more. */
  public void clear() {
    arena.clear();
  }

  /** Sets {@link #from} and {@link #to}, and returns their array. A missing value has no bytes. */
  private byte[] find(Vector column, int start, int end) {
    if (column instanceof Texts texts && texts.numbered() == null) {
      System.arraycopy(texts.from, start, from, start, end - start);
      System.arraycopy(texts.to, start, to, start, end - start);
      return texts.bytes();
    }
    cells.clear();
    for (int row = start; row < end; row++) {
      from[row] = cells.to();
      if (column instanceof Texts texts) {
        cells.append(texts.get(row, text));
      } else if (!column.isMissing(row)) {
        column.appendCell(row, cells);
      }
      to[row] = cells.to();
    }
    return cells.reserve(SHORT_VALUE);
  }

  /** Returns the first row whose value is empty or long, or whose chunk is nearly full. */
  private int addWhileShort(
      long[] slots, int[] places, int offset, byte[] values, int start, int end) {
    byte[] chunks = arena.array();
    int lastStart = values.length - SHORT_VALUE;
    for (int row = start; row < end; row++) {
      int at = places[row] + offset;
      long list = slots[at];
      int source = from[row];
      int length = to[row] - source;
      int room = roomOf(list);
      if (((length - 1) | (SHORT_VALUE - length) | (room - 1 - SHORT_VALUE) | (lastStart - source))
          < 0) {
        return row;
      }
      int target = (int) list;
      chunks[target] = (byte) length;
      EightBytes.put(chunks, target + 1, EightBytes.word(values, source));
      EightBytes.put(chunks, target + 1 + Long.BYTES, EightBytes.word(values, source + Long.BYTES));
      slots[at] = taking(list, 1 + length);
    }
    return end;
  }

  private long add(long list, byte[] values, int source, int length) {
    int size = length + (length < ValueList.LONG ? 1 : ValueList.MOST_LENGTH_BYTES);
    boolean fits = roomOf(list) >= Math.max(size, 1 + SHORT_VALUE);
    long grown = fits ? list : withChunk(list, size);
    int target = ValueList.putLength(length, arena.array(), (int) grown);
    System.arraycopy(values, source, arena.array(), target, length);
    return taking(grown, size);
  }

  /** A long value has a chunk of its own, whose room is right only once it has been taken. */
  private long withChunk(long list, int needed) {
    long chunks = list >>> CHUNKS_SHIFT;
    int room = Math.max(needed, FIRST_CHUNK << Math.min(chunks, DOUBLINGS));
    int start = arena.length();
    if (arena.array().length - start < room + TRAILER) {
      // Fresh memory is dear, so it grows in few steps.
      arena.reserve(room + TRAILER + (int) Math.min(7L * start, mostSpareBytes));
    }
    EightBytes.put(arena.array(), start + room, list);
    EightBytes.put(arena.array(), start + room + Long.BYTES, start);
    arena.setLength(start + room + TRAILER);
    return ((chunks + 1) << CHUNKS_SHIFT) + ((long) room << ROOM_SHIFT) + start;
  }

  private static long taking(long list, int size) {
    return list + size - ((long) size << ROOM_SHIFT);
  }

  private static int roomOf(long list) {
    return (int) (list >>> ROOM_SHIFT) & 0xFFFF;
  }
}
