package io.mrspec.core.input;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Another encoding's bytes, as UTF-8. What can't be decoded becomes a byte that UTF-8 forbids, so
 * that it is found, with its line, where invalid UTF-8 is.
 */
final class Utf8Stream extends BulkStream {
  private static final int BUFFER = 1 << 15;
  private static final int FORBIDDEN = 0xFF;

  private final ReadableByteChannel source;
  private final CharsetDecoder decoder;
  private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER).flip();
  private final CharBuffer decoded = CharBuffer.allocate(BUFFER);
  private final Bytes encoded = new Bytes();
  private int served;
  private boolean sourceEnded;

  Utf8Stream(InputStream source, Charset encoding) {
    this.source = Channels.newChannel(source);
    this.decoder = encoding.newDecoder();
  }

  @Override
  int readSome(byte[] into, int from, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, encoded.length() - served);
    System.arraycopy(encoded.array(), served, into, from, count);
    served += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private boolean hasMore() throws IOException {
    while (served == encoded.length()) {
      if (sourceEnded && !undecoded.hasRemaining()) {
        return false;
      }
      decodeMore();
    }
    return true;
  }

  private void decodeMore() throws IOException {
    CoderResult result = decoder.decode(undecoded, decoded.clear(), sourceEnded);
    encoded.clear().append(decoded.flip().toString());
    served = 0;
    if (result.isError()) {
      undecoded.position(undecoded.position() + result.length());
      encoded.append(FORBIDDEN);
    } else if (result.isUnderflow() && !sourceEnded) {
      sourceEnded = source.read(undecoded.compact()) < 0;
      undecoded.flip();
    }
  }
}
