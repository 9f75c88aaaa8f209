package io.mrspec.core.input;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies bytes into a {@code long[]}, as the words of {@link EightBytes}, and makes no garbage. */
final class WordCopier {
  /** For each of the eight places at which a word can start, the array as words. */
  private final @Nullable LongBuffer[] views = new LongBuffer[Long.BYTES];

  private byte[] viewed = {};

  void copy(byte[] bytes, int at, long[] words, int count) {
    if (bytes != viewed) {
      viewed = bytes;
      Arrays.fill(views, null);
    }
    int offset = at % Long.BYTES;
    LongBuffer view = views[offset];
    if (view == null) {
      view = ByteBuffer.wrap(bytes).position(offset).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
      views[offset] = view;
    }
    view.get(at / Long.BYTES, words, 0, count);
  }
}
