package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * The stored bytes {@code [start, end)} of a file that one reader turns into text. For a file in an
 * archive they count from that file's first.
 */
record TextRange(TextFile file, long start, long end, long fileLength) {
  static final int READ_AHEAD_FROM_BYTES = 4 << 20;

  /** A few blocks of bzip2. */
  private static final int ALL_CORES_FROM_BYTES = 1 << 20;

  /** What starts in {@code [start, end)} of a file whose {@link StoredFile} has some length. */
  static TextRange of(TextFile file, long start, long end, long storedLength, Cut cut)
      throws IOException {
    long length = file.member().map(each -> each.end() - each.start()).orElse(storedLength);
    if (file.isSplittableByBlocks()) {
      return new TextRange(file, Math.min(start, length), Math.min(end, length), length);
    }
    if ((start == 0 && end >= length) || !file.isSplittable()) {
      return new TextRange(file, 0, start == 0 ? length : 0, length);
    }
    try (FSDataInputStream stored = file.stored().open()) {
      // Or a later split might be the first to fail, and blame the encoding.
      requireText(stored, file.encoding());
      Boundaries boundaries = new Boundaries(stored, length, cut);
      return new TextRange(file, boundaries.atOrAfter(start), boundaries.atOrAfter(end), length);
    }
  }

  /** Its text as UTF-8, not yet validated. What reading that throws names the file. */
  InputStream open(Consumer<StoredRange> onOpen) throws IOException {
    try {
      return start == end ? InputStream.nullInputStream() : naming(openText(onOpen));
    } catch (IOException | RuntimeException e) {
      throw file.unreadable(e);
    }
  }

  private InputStream openText(Consumer<StoredRange> onOpen) throws IOException {
    ZipMember member = file.member().orElse(null);
    long base = member == null ? 0 : member.start();
    StoredRange stored = file.stored().open(base + start, base + end);
    onOpen.accept(stored);
    InputStream bytes = stored;
    try {
      bytes = member == null ? bytes : member.unpack(bytes);
      bytes = unpacked(bytes);
      bytes = start > 0 ? bytes : requireText(bytes, file.encoding());
      InputStream text =
          file.encoding().equals(UTF_8) ? bytes : new Utf8Stream(bytes, file.encoding());
      // One task has all of such a file, so another thread unpacks it meanwhile.
      return !file.isSplittable() && end >= READ_AHEAD_FROM_BYTES ? new ReadAhead(text) : text;
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  private InputStream unpacked(InputStream bytes) throws IOException {
    if (file.isSplittableByBlocks() && end - start < fileLength) {
      InputStream rest = file.stored().open(end, fileLength);
      return new Bzip2Split(new SequenceInputStream(bytes, rest), this);
    }
    return file.isBzip2() && fileLength >= ALL_CORES_FROM_BYTES
        ? new Bzip2Ahead(bytes, () -> file.stored().open(0, fileLength))
        : file.unpack(bytes);
  }

  private InputStream naming(InputStream text) {
    return new BulkStream() {
      @Override
      int readSome(byte[] into, int from, int length) throws IOException {
        try {
          return text.read(into, from, length);
        } catch (IOException | RuntimeException e) {
          throw file.unreadable(e);
        }
      }

      @Override
      public void close() throws IOException {
        text.close();
      }
    };
  }

  /** Looks at a stream's first bytes, and returns a stream that still has them. */
  private static InputStream requireText(InputStream bytes, Charset encoding) throws IOException {
    byte[] head = bytes.readNBytes(FileKinds.HEAD_BYTES);
    FileKinds.requireText(head, encoding);
    PushbackInputStream whole = new PushbackInputStream(bytes, FileKinds.HEAD_BYTES);
    whole.unread(head);
    return whole;
  }
}
