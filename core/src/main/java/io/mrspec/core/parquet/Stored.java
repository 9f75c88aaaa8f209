package io.mrspec.core.parquet;

import io.mrspec.core.input.Utf8;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Some values that are not missing, in their physical type: numbers and truth values as their bits
 * in {@link #words}, any others as {@code [from, to)} of {@link #bytes}.
 */
final class Stored {
  private static final int INT96_BYTES = 12;

  final long[] words;
  final int[] from;
  final int[] to;
  byte[] bytes = {};

  /** True only if each is known to be valid UTF-8, and not empty. */
  boolean arePlainTexts;

  private final PrimitiveTypeName type;
  private final boolean areWords;
  private final Bytes copies = new Bytes(0);

  /** The bytes of a value in plain encoding, or 0 where each says its own length. */
  private final int width;

  Stored(PrimitiveType field, int capacity) {
    type = field.getPrimitiveTypeName();
    areWords = type.javaType != Binary.class;
    width =
        switch (type) {
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> INT96_BYTES;
          case FIXED_LEN_BYTE_ARRAY -> field.getTypeLength();
          case BINARY, BOOLEAN -> 0;
        };
    words = new long[areWords ? capacity : 0];
    from = new int[areWords ? 0 : capacity];
    to = new int[from.length];
  }

  /** Takes values in plain encoding, but for booleans. The array reaches a word past the page. */
  void readPlain(ByteBuffer page, int count) throws IOException {
    int start = page.arrayOffset() + page.position();
    byte[] array = page.array();
    arePlainTexts = false;
    bytes = array;
    if (width == 0) {
      page.position(readPrefixed(start, start + page.remaining(), count) - page.arrayOffset());
      return;
    }
    PageSource.require((long) count * width <= page.remaining(), "a page has too few values");
    page.position(page.position() + count * width);
    if (areWords) {
      readWords(array, start, count);
      return;
    }
    for (int index = 0; index < count; index++) {
      from[index] = start + index * width;
      to[index] = from[index] + width;
    }
  }

  /** Takes values of any other encoding, from the library. */
  void read(ValuesReader reader, int count) {
    copies.clear();
    for (int index = 0; index < count; index++) {
      switch (type) {
        case BOOLEAN -> words[index] = reader.readBoolean() ? 1 : 0;
        case INT32 -> words[index] = reader.readInteger();
        case INT64 -> words[index] = reader.readLong();
        case FLOAT -> words[index] = Float.floatToRawIntBits(reader.readFloat());
        case DOUBLE -> words[index] = Double.doubleToRawLongBits(reader.readDouble());
        case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> append(index, reader.readBytes());
      }
    }
  }

  /** Becomes one value that is no word. */
  void set(Binary value) {
    copies.clear();
    append(0, value);
  }

  /** Takes entries of a dictionary. */
  void lookUp(Stored dictionary, int[] indexes, int count) {
    if (areWords) {
      for (int index = 0; index < count; index++) {
        words[index] = dictionary.words[indexes[index]];
      }
      return;
    }
    bytes = dictionary.bytes;
    arePlainTexts = dictionary.arePlainTexts;
    for (int index = 0; index < count; index++) {
      from[index] = dictionary.from[indexes[index]];
      to[index] = dictionary.to[indexes[index]];
    }
  }

  /** Sets {@link #arePlainTexts}, and returns it. */
  boolean checkTexts(int count) {
    arePlainTexts = !areWords;
    for (int index = 0; index < count && arePlainTexts; index++) {
      arePlainTexts = from[index] < to[index] && isUtf8(index);
    }
    return arePlainTexts;
  }

  /** Of all that it has room for, the most bytes that one has; 0 for words. */
  int longest() {
    int longest = 0;
    for (int index = 0; index < from.length; index++) {
      longest = Math.max(longest, to[index] - from[index]);
    }
    return longest;
  }

  boolean isUtf8(int index) {
    return Utf8.firstInvalid(bytes, from[index], to[index]) == to[index];
  }

  private void readWords(byte[] array, int start, int count) {
    int unused = Long.SIZE - Byte.SIZE * width;
    for (int index = 0, at = start; index < count; index++, at += width) {
      words[index] = EightBytes.word(array, at) << unused >> unused;
    }
  }

  /** Returns where the next value starts. */
  private int readPrefixed(int start, int end, int count) throws IOException {
    int at = start;
    for (int index = 0; index < count; index++) {
      int length = (int) EightBytes.word(bytes, at);
      at += Integer.BYTES;
      PageSource.require(length >= 0 && length <= end - at, "a text runs past its page");
      from[index] = at;
      at += length;
      to[index] = at;
    }
    return at;
  }

  private void append(int index, Binary value) {
    from[index] = copies.to();
    value.toByteBuffer().get(copies.reserve(value.length()), from[index], value.length());
    to[index] = from[index] + value.length();
    copies.setLength(to[index]);
    bytes = copies.array();
    arePlainTexts = false;
  }
}
