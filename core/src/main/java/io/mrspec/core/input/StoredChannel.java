package io.mrspec.core.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;

/** An open Hadoop file as the channel that a zip reader wants. Whoever opened it closes it. */
final class StoredChannel implements SeekableByteChannel {
  private final FSDataInputStream file;
  private final long length;

  StoredChannel(FSDataInputStream file, long length) {
    this.file = file;
    this.length = length;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    return Channels.newChannel(file).read(into);
  }

  @Override
  public long position() throws IOException {
    return file.getPos();
  }

  @Override
  public SeekableByteChannel position(long position) throws IOException {
    file.seek(position);
    return this;
  }

  @Override
  public long size() {
    return length;
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
