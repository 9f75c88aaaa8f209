package io.mrspec.core.internal.batch;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.record.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A column of texts: each is {@code [from[row], to[row])} of one array, which is mostly the block
 * that was read. Or else they are {@linkplain #numbered numbered}, and {@code from[row]} is a key's
 * number plus one, or 0 for none. A text of no bytes is missing, unless it was {@linkplain #set
 * set} or {@linkplain #end ended} so.
 */
public final class Texts implements Vector {
  private static final byte[] EMPTY = {};

  /** So that its own texts can be read by whole words. */
  private static final int PADDING = 2 * Long.BYTES;

  public final int[] from;
  public final int[] to;

  private final Bytes own = new Bytes();
  private final Bytes cell = new Bytes(0);
  private final Bytes copied = new Bytes(0);
  private byte[] bytes = own.array();
  private @Nullable NumberedKeys numbered;
  private boolean isOwn = true;
  private int size;
  private final BitSet empty = new BitSet(0);

  public Texts(int capacity) {
    from = new int[capacity];
    to = new int[capacity];
  }

  @Override
  public void clear(int count) {
    Arrays.fill(from, 0, Math.max(size, count), 0);
    Arrays.fill(to, 0, Math.max(size, count), 0);
    bytes = own.clear().array();
    numbered = null;
    isOwn = true;
    size = count;
    empty.clear();
  }

  /** The caller fills {@link #from} and {@link #to} with places in this array. */
  public void lieIn(byte[] array) {
    bytes = array;
    isOwn = false;
  }

  /** The caller fills {@link #from} with numbers of these keys. */
  public void numberBy(NumberedKeys keys) {
    numbered = keys;
    isOwn = false;
  }

  /** False if every text of no bytes is missing. */
  public boolean mayHoldEmpty() {
    return !empty.isEmpty();
  }

  /**
   * A length that none of the first texts passes, and under twice the longest. It is the greatest
   * {@code int} unless they lie in {@link #bytes}, with so many more bytes after each.
   */
  public int lengthBound(int count, int padding) {
    int limit = bytes.length - padding;
    int bound = numbered == null && limit >= 0 ? 0 : -1;
    for (int row = 0; row < count; row++) {
      bound |= (to[row] - from[row]) | (limit - to[row]) >> 31;
    }
    return bound < 0 ? Integer.MAX_VALUE : bound;
  }

  public byte[] bytes() {
    return bytes;
  }

  public @Nullable NumberedKeys numbered() {
    return numbered;
  }

  public Bytes get(int row, Bytes into) {
    if (numbered == null) {
      return into.view(bytes, from[row], to[row]);
    }
    return viewNumbered(numbered, from[row], into);
  }

  /** Makes {@code into} the text that an element of {@link #from} stands for. */
  public static Bytes viewNumbered(NumberedKeys keys, int element, Bytes into) {
    byte[] key = element == 0 ? EMPTY : keys.bytesOf(element - 1);
    return into.view(key, 0, key.length);
  }

  /** Sets a text, which is copied unless it lies where the others do. */
  @SuppressWarnings("ReferenceEquality") // the very array
  public void set(int row, Bytes text) {
    if (numbered == null && text.array() == bytes && text.length() > 0) {
      from[row] = text.from();
      to[row] = text.to();
      size = Math.max(size, row + 1);
    } else {
      start(row).append(text);
      end(row);
    }
  }

  /** Starts a text, which the caller appends to the result. It then calls {@link #end}. */
  public Bytes start(int row) {
    if (!isOwn) {
      copyAll();
    }
    from[row] = own.length();
    return own;
  }

  public void end(int row) {
    to[row] = own.length();
    bytes = own.reserve(PADDING);
    size = Math.max(size, row + 1);
    if (from[row] == to[row]) {
      empty.set(row);
    }
  }

  @Override
  public boolean isMissing(int row) {
    return (numbered == null ? from[row] == to[row] : from[row] == 0) && !empty.get(row);
  }

  @Override
  public void setMissing(int row) {
    from[row] = 0;
    to[row] = 0;
    empty.clear(row);
  }

  @Override
  public void appendCell(int row, Bytes out) {
    if (numbered == null) {
      TupleBytes.appendText(bytes, from[row], to[row], out);
    } else {
      get(row, cell);
      TupleBytes.appendText(cell.array(), cell.from(), cell.to(), out);
    }
  }

  @Override
  public void copy(int row, Vector source, int sourceRow) {
    if (source.isMissing(sourceRow)) {
      setMissing(row);
    } else if (source.equals(this) && !empty.get(sourceRow)) {
      from[row] = from[sourceRow];
      to[row] = to[sourceRow];
      size = Math.max(size, row + 1);
    } else {
      set(row, ((Texts) source).get(sourceRow, copied));
    }
  }

  @Override
  public void gather(Vector source, int[] rows, int count) {
    Texts other = (Texts) source;
    for (int row = 0; row < count; row++) {
      from[row] = other.from[rows[row]];
      to[row] = other.to[rows[row]];
    }
    for (int row = 0; row < count && !(empty.isEmpty() && other.empty.isEmpty()); row++) {
      empty.set(row, other.empty.get(rows[row]));
    }
    if (!other.equals(this)) {
      bytes = other.bytes;
      numbered = other.numbered;
      isOwn = false;
      size = count;
    }
  }

  private void copyAll() {
    for (int row = 0; row < size; row++) {
      get(row, cell);
      from[row] = own.length();
      to[row] = own.append(cell).length();
    }
    numbered = null;
    isOwn = true;
  }
}
