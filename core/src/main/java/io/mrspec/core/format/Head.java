package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a file's first lines, each ended by LF. Every split reads the same head, and so finds
 * the same layout. Invalid bytes are replaced here; the split that holds them reports them.
 */
final class Head {
  /** How many lines with text it holds, after those that are skipped. */
  static final int LINES = 1000;

  /** So many lines above the first record may be a title, a header or units. */
  static final int TITLE_LINES = 10;

  /** A longer line loses its middle here, since each layout that is tried copies it. */
  private static final int MAX_LINE_BYTES = 8 << 20;

  private static final String DECLARATION = "sep=";
  private static final int MAX_BYTES = 16 << 20;

  /** No encoding takes more than so many bytes for one of UTF-8. */
  private static final int MAX_STORED_BYTES_PER_BYTE = 4;

  private static final Map<TextFile, Head> READ = Collections.synchronizedMap(new WeakHashMap<>());

  private final String name;
  private final int skip;
  private final Bytes skipped = new Bytes(0);
  private final Bytes text = new Bytes(0);
  private long lineCount;
  private int textLines;
  private long endOffset;
  private boolean isWholeFile;
  private boolean isInQuotes;
  private @Nullable BadRecord firstInvalid;

  /** The file's head. A sample reads many windows of one file, and the head only once. */
  static Head of(TextFile file, int skip) throws IOException {
    Head head = READ.get(file);
    if (head == null || head.skip != skip) {
      head = new Head(file, skip);
      READ.put(file, head);
    }
    return head;
  }

  private Head(TextFile file, int skip) throws IOException {
    this.name = file.name();
    this.skip = skip;
    try (TextInput input = file.read(Cut.LINE, InputListener.STRICT)) {
      input.serveInvalidLines();
      while (!isFull() && input.next()) {
        Bytes block = SplitBlocks.validBlock(input, new Bytes(0));
        if (firstInvalid == null && input.fault().isPresent()) {
          firstInvalid =
              new BadRecord(
                  name, lineCount + 1, input.fault().get(), block.toString().stripTrailing());
        }
        addLines(block.array(), block.from(), block.to());
        endOffset = input.offsetOf(input.to());
      }
    }
    isWholeFile = !isFull();
  }

  String name() {
    return name;
  }

  int skip() {
    return skip;
  }

  boolean isWholeFile() {
    return isWholeFile;
  }

  Optional<BadRecord> firstInvalid() {
    return Optional.ofNullable(firstInvalid);
  }

  /** Whether a split that starts at this offset of a plain file holds no line of the head. */
  boolean endsBefore(long offset) {
    return offset > MAX_STORED_BYTES_PER_BYTE * endOffset;
  }

  /** Whether the lines after the skipped ones hold this separator's character. */
  boolean holds(Separator separator) {
    return new String(text.array(), 0, text.length(), ISO_8859_1).indexOf(separator.character())
        >= 0;
  }

  /** What Excel's {@code sep=;} declares, in the first line after the skipped ones. */
  Optional<Separator> declaredSeparator() {
    int end = Lines.end(text.array(), 0, text.length());
    String line = new String(text.array(), 0, end, UTF_8).replace("\"", "");
    boolean declares = line.regionMatches(true, 0, DECLARATION, 0, DECLARATION.length());
    return declares ? Separator.named(line.substring(DECLARATION.length())) : Optional.empty();
  }

  /** For a head with no cell, which is right only for a file that has none. */
  void reportBlank(InputListener listener) throws BadInputException {
    if (!isWholeFile) {
      throw new BadInputException(
          name + ":1: the file's first thousand lines hold no cell; skip them with -p skip=N");
    }
    if (skip > 0) {
      listener.failIfNoRecords(
          name + ": no record follows the " + skip + " lines that -p skip= skips");
    }
  }

  /** Its last thousand bytes. */
  String end() {
    int length = Math.min(text.length(), 1000);
    return new String(text.array(), text.length() - length, length, UTF_8);
  }

  /** The last few of the lines that the option {@code skip} covers. */
  Blocks skippedLines() {
    return new OneBlock(name, skipped, Math.max(0, skip - TITLE_LINES) + 1);
  }

  /** The lines after the skipped ones. */
  Blocks lines() {
    return new OneBlock(name, text, skip + 1L);
  }

  private boolean isFull() {
    return textLines >= LINES || text.length() > MAX_BYTES;
  }

  private void addLines(byte[] bytes, int start, int to) {
    for (int from = start; from < to && !isFull(); ) {
      int end = Lines.end(bytes, from, to);
      if (end - from <= MAX_LINE_BYTES) {
        addLine(bytes, from, end);
      } else {
        Bytes ends = new Bytes().append(bytes, from, characterAt(bytes, from + MAX_LINE_BYTES / 2));
        ends.append(bytes, characterAt(bytes, end - MAX_LINE_BYTES / 2), end);
        addLine(ends.array(), 0, ends.length());
      }
      from = Lines.next(bytes, end, to);
    }
  }

  private static int characterAt(byte[] bytes, int at) {
    int start = at;
    while ((bytes[start] & 0xC0) == 0x80) {
      start--;
    }
    return start;
  }

  /** A guess, with no separator known, which keeps the head from ending in its first record. */
  private boolean endsInQuotes(byte[] bytes, int from, int to) {
    boolean isOpen = isInQuotes;
    for (int at = from; at < to; at++) {
      if (bytes[at] == '"') {
        isOpen = !isOpen && (at == from || !Character.isLetterOrDigit(bytes[at - 1] & 0xFF));
      }
    }
    return isOpen;
  }

  private void addLine(byte[] bytes, int from, int to) {
    if (++lineCount > skip) {
      text.reserve(to - from + TextInput.PADDING);
      text.append(bytes, from, to).append('\n');
      isInQuotes = textLines <= TITLE_LINES && endsInQuotes(bytes, from, to);
      textLines += to > from && !isInQuotes ? 1 : 0;
    } else if (lineCount > skip - TITLE_LINES && skipped.length() < MAX_BYTES) {
      skipped.append(bytes, from, to).append('\n');
    }
  }
}
