package io.mrspec.core.parquet;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.parquet.ColumnCursor.Faults;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The conversions of integers and decimals. */
final class ToNumbers {
  private ToNumbers() {}

  record Signed(Column.Type type, int scale) implements Conversion {
    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      long[] packed = ((Numbers) values).packed();
      long[] words = stored.words;
      int tag = scale + Packed.WHOLE;
      long lost = scale > Decimal.MAX_SCALE ? 1 : 0;
      for (int index = 0; index < count; index++) {
        long shifted = words[index] << Packed.TAG_BITS;
        lost |= (shifted >> Packed.TAG_BITS) ^ words[index];
        packed[rows[index]] = shifted | tag;
      }
      for (int index = 0; lost != 0 && index < count; index++) {
        set(values, rows[index], words[index], scale);
      }
    }
  }

  /** The mask keeps the bits of the physical type. */
  record Unsigned(long mask) implements Conversion {
    @Override
    public Column.Type type() {
      return Column.Type.NUMBER;
    }

    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      for (int index = 0; index < count; index++) {
        long word = stored.words[index] & mask;
        if (word >= 0) {
          set(values, rows[index], word, 0);
        } else {
          set(values, rows[index], new BigDecimal(Long.toUnsignedString(word)));
        }
      }
    }
  }

  /** Decimals of any length, in two's complement. */
  record BigEndian(int scale) implements Conversion {
    @Override
    public Column.Type type() {
      return Column.Type.NUMBER;
    }

    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      byte[] bytes = stored.bytes;
      for (int index = 0; index < count; index++) {
        int from = stored.from[index];
        int at = from + 1;
        long unscaled = bytes[from];
        for (; at < stored.to[index] && unscaled << Byte.SIZE >> Byte.SIZE == unscaled; at++) {
          unscaled = unscaled << Byte.SIZE | (bytes[at] & 0xFF);
        }
        if (at == stored.to[index]) {
          set(values, rows[index], unscaled, scale);
          continue;
        }
        BigDecimal large =
            new BigDecimal(new BigInteger(bytes, from, stored.to[index] - from), scale);
        if (Numbers.fits(large)) {
          set(values, rows[index], large);
        } else {
          faults.add(
              rows[index],
              large.toPlainString() + " has more than " + Numbers.MOST_DIGITS + " digits");
        }
      }
    }
  }

  private static void set(Vector values, int row, long unscaled, int scale) {
    long small = Packed.of(unscaled, scale);
    if (small != Packed.NONE) {
      ((Numbers) values).packed()[row] = small;
    } else {
      set(values, row, BigDecimal.valueOf(unscaled, scale));
    }
  }

  /** Spark's decimals have 18 places by default. Without their zeros most are small. */
  private static void set(Vector values, int row, BigDecimal number) {
    ((Numbers) values).set(row, number.stripTrailingZeros());
  }
}
