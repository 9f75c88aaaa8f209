package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a range of a file into blocks.
 *
 * <pre>
 * buffer: [ served | block: from..to | to..cutEnd: to validate | cutEnd..filled: a partial record ]
 * </pre>
 */
final class FileBlocks extends TextInput {
  /** Small enough to stay in a core's own cache between the passes over it. */
  static final int BLOCK_BYTES = 1 << 18;

  private static final int LONGEST_CHARACTER = 4;

  private final TextFile file;
  private final TextRange range;
  private final Cut cut;
  private final InputStream stream;
  private final BlockSurvey survey = new BlockSurvey();
  private @Nullable StoredRange stored;
  private byte[] buffer;
  private int from;
  private int to;
  private int cutEnd;
  private int filled;
  private long bufferOffset;
  private boolean streamEnded;
  private boolean lineIsOpen;
  private boolean bufferStartsLine;
  private int droppedBytes;
  private long linesBeforeBuffer;
  private int linesToCounted;
  private int counted;

  FileBlocks(TextRange range, Cut cut, InputListener listener) throws IOException {
    super(listener);
    this.file = range.file();
    this.range = range;
    this.cut = cut;
    this.bufferOffset = range.start();
    long expected = (range.end() - range.start()) * (file.isCompressed() ? 8 : 1);
    this.buffer = new byte[(int) Math.min(BLOCK_BYTES, expected + 16) + PADDING];
    this.stream = range.open(opened -> stored = opened);
  }

  @Override
  boolean nextBlock() throws IOException {
    from = to;
    while (from < cutEnd || (!streamEnded && mayGoOn() && refill())) {
      dropMarks();
      if (from == cutEnd) {
        lineIsOpen = false;
        break;
      }
      int invalid = content().isAscii() ? cutEnd : Utf8.firstInvalidOrMark(buffer, from, cutEnd);
      to = invalid == cutEnd ? cutEnd : Lines.start(buffer, from, invalid);
      if (to > from) {
        return true;
      }
      int end = Lines.end(buffer, invalid, cutEnd);
      to = Lines.next(buffer, end, cutEnd);
      if (servesInvalid(end, file.invalidBytesReason())) {
        return true;
      }
      from = to;
    }
    if (streamEnded && range.start() < range.end() && !endsFile()) {
      listener().splitEnded(file.path(), range.start(), range.end(), linesBefore(to));
    }
    return false;
  }

  @Override
  public byte[] bytes() {
    return buffer;
  }

  @Override
  public int from() {
    return from;
  }

  @Override
  public int to() {
    return to;
  }

  @Override
  public Content content() {
    return survey.content();
  }

  @Override
  public TextFile file() {
    return file;
  }

  @Override
  public FilePart part() {
    return new FilePart(file, range.start(), range.end(), listener()).openedAs(this);
  }

  @Override
  public boolean startsFile() {
    return range.start() == 0 && (range.end() > 0 || range.fileLength() == 0);
  }

  @Override
  public boolean endsFile() {
    return range.end() == range.fileLength();
  }

  @Override
  public long offsetOf(int at) {
    return bufferOffset + at;
  }

  @Override
  public long lineInSplit(int at) {
    return linesBefore(at) + 1;
  }

  @Override
  long splitStart() {
    return range.start();
  }

  @Override
  public int droppedBytes() {
    return droppedBytes;
  }

  @Override
  public long lineCount() {
    // The last line of a packed file may begin in any split.
    boolean lastLineLacksEnd =
        lineIsOpen && streamEnded && to == filled && (endsFile() || file.isCompressed());
    return linesBefore(to) + (lastLineLacksEnd ? 1 : 0);
  }

  @Override
  public float progress() {
    return stored == null ? 1 : stored.progress();
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  /** Counts on from the last place asked for, so that many bad records cost one pass. */
  private long linesBefore(int at) {
    linesToCounted +=
        at >= counted ? Lines.count(buffer, counted, at) : -Lines.count(buffer, at, counted);
    counted = at;
    return linesBeforeBuffer + linesToCounted;
  }

  /** Files that were joined each bring their mark, and an empty one brings nothing else. */
  private void dropMarks() {
    boolean startsLine = from == 0 ? bufferStartsLine : Lines.isEnd(buffer[from - 1]);
    while (startsLine && Utf8.isMark(buffer, from, cutEnd)) {
      from += Utf8.MARK_BYTES;
    }
    droppedBytes = from - to;
    to = from;
  }

  private boolean refill() throws IOException {
    dropServed();
    do {
      fill();
      cutEnd = streamEnded ? filled : lastCut();
      refuseLongRecord();
    } while (cutEnd <= from && !streamEnded && grow());
    survey.take(buffer, cutEnd);
    if (cutEnd > from) {
      lineIsOpen = !Lines.isEnd(buffer[cutEnd - 1]);
    }
    return cutEnd > from;
  }

  private void dropServed() {
    linesBeforeBuffer += survey.lineEnds();
    bufferStartsLine = !lineIsOpen;
    linesToCounted = 0;
    System.arraycopy(buffer, cutEnd, buffer, 0, filled - cutEnd);
    bufferOffset += cutEnd;
    filled -= cutEnd;
    from = 0;
    to = 0;
    cutEnd = 0;
    counted = 0;
  }

  private void fill() throws IOException {
    int room = buffer.length - PADDING - filled;
    int count = streamEnded ? 0 : stream.readNBytes(buffer, filled, room);
    filled += count;
    streamEnded = count < room;
  }

  private int lastCut() {
    // A CR at the very end may be half of a CRLF.
    int last = buffer[filled - 1] == '\r' ? filled - 1 : filled;
    int lineStart = Lines.start(buffer, from, last);
    if (lineStart > from || cut == Cut.LINE || filled < BLOCK_BYTES) {
      return lineStart;
    }
    for (int at = filled - LONGEST_CHARACTER; at >= from; at--) {
      int length = WhiteSpace.lengthAt(buffer, at);
      if (length > 0) {
        return at + length;
      }
    }
    return from;
  }

  /** Only a record that the buffer had to grow for can be too long, and it comes first. */
  private void refuseLongRecord() throws IOException {
    int limit = from + MAX_RECORD_BYTES;
    if (filled <= limit) {
      return;
    }
    for (int at = from; at <= limit; at++) {
      if (cut == Cut.LINE ? Lines.isEnd(buffer[at]) : WhiteSpace.lengthAt(buffer, at) > 0) {
        return;
      }
    }
    String reason = "a " + cut.unit() + " is longer than the limit of 64 MiB; is this a text file?";
    String start = new String(buffer, from, 1 << 10, UTF_8);
    throw new BadRecord(file.name(), lineOf(from), reason, start).toException();
  }

  private boolean grow() {
    int capacity = Math.min(2 * (buffer.length - PADDING), MAX_RECORD_BYTES + PADDING);
    buffer = Arrays.copyOf(buffer, capacity + PADDING);
    return true;
  }
}
