package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;

/** {@code true} and {@code false}, in any letter case. */
final class BooleanParser extends CellParser {
  private static final long TRUE = new Bytes().append("true").wordAt(0);
  private static final long FALSE = new Bytes().append("false").wordAt(0);
  private static final long SMALL_LETTERS = EightBytes.repeat('a' - 'A');

  BooleanParser(Column column, CellStyle.Basis basis, InputOptions options) {
    super(column, basis, options);
  }

  /** 1 or 0, {@link Packed}; or {@link Packed#NONE}. */
  static long valueOf(byte[] bytes, int from, int to) {
    long word = (EightBytes.word(bytes, from) | SMALL_LETTERS) & EightBytes.firstBytes(to - from);
    return word == TRUE || word == FALSE ? Packed.of(word == TRUE ? 1 : 0, 0) : Packed.NONE;
  }

  @Override
  void readAll(CellRun cells, Vector into) {
    long[] packed = ((Numbers) into).packed();
    for (int row = 0; row < cells.size; row++) {
      packed[row] = valueOf(cells.bytes, cells.from[row], cells.to[row]);
    }
    readOdd(cells, packed, into);
  }

  @Override
  boolean tryRead(Bytes text, Vector into, int row) {
    long value = valueOf(text.array(), text.from(), text.to());
    boolean isBit = text.length() == 1 && (text.byteAt(0) | 1) == '1';
    if (isBit && basis == CellStyle.Basis.GIVEN) {
      value = Packed.of(text.byteAt(0) - '0', 0);
    }
    ((Numbers) into).packed()[row] = value == Packed.NONE ? Packed.MISSING : value;
    return value != Packed.NONE;
  }

  @Override
  String mismatch() {
    return "is neither true nor false";
  }
}
