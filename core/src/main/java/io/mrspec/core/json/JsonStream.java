package io.mrspec.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.Utf8;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * A file whose records are not its lines: the items of an array, or objects of several lines. It is
 * read whole, through a buffer that holds some records.
 */
final class JsonStream implements Closeable {
  private static final int FIRST_BYTES = 1 << 16;
  private static final int USUAL_BYTES = 1 << 18;

  /** A fault this near the buffer's end may be no more than that end. */
  private static final int MARGIN = 2000;

  /** Takes the records. */
  interface Taker {
    /** Takes the record that starts here if that is quickly done, and returns its end. Else -1. */
    default int tryTake(byte[] bytes, int from, int limit)
        throws IOException, InterruptedException {
      return -1;
    }

    void take(byte[] bytes, int from, int to) throws IOException, InterruptedException;

    /** The buffer is about to change. False ends the reading. */
    boolean finish(byte[] bytes) throws IOException, InterruptedException;
  }

  private final FilePart part;
  private final InputStream stream;
  private byte[] bytes = new byte[FIRST_BYTES + TextInput.PADDING];
  private int at;
  private int limit;
  private int validEnd;
  private boolean hasEnded;
  private boolean isStopped;
  private int counted;
  private long line = 1;

  JsonStream(FilePart part, int skip) throws IOException {
    this.part = part;
    this.stream = part.openWhole();
    try {
      fill();
      at = limit >= 3 && new String(bytes, 0, 3, UTF_8).equals("\ufeff") ? 3 : 0;
      for (int skipped = 0; skipped < skip && at < limit; skipped++) {
        at = Lines.next(bytes, Lines.end(bytes, at, limit), limit);
      }
    } catch (IOException e) {
      stream.close();
      throw e;
    }
  }

  /** Whether the file has a record on each line after all, as its start shows. */
  boolean isLines() throws IOException {
    int start = pastSpace();
    if (start == limit || bytes[start] != '{') {
      return start == limit ? hasEnded : bytes[start] != '[';
    }
    int lineEnd = Lines.end(bytes, start, limit);
    try {
      return JsonWalk.endOf(bytes, start, limit) <= lineEnd;
    } catch (JsonProcessingException e) {
      boolean opensAlone = Lines.isBlank(bytes, start + 1, lineEnd);
      return lineEnd == limit || !(opensAlone || isCutShort(e, start));
    }
  }

  void read(Taker taker) throws IOException, InterruptedException {
    while (hasMore(taker)) {
      if (bytes[at] != '[') {
        record(taker);
        continue;
      }
      at++;
      for (boolean isFirst = true; requireMore(taker) && bytes[at] != ']'; isFirst = false) {
        if (!isFirst && bytes[at++] != ',') {
          throw failure(taker, at - 1, "the JSON is damaged: a comma or ] must follow a record");
        }
        if (requireMore(taker)) {
          record(taker);
        }
      }
      at++;
    }
    taker.finish(bytes);
  }

  /** The record in {@code [from, to)} of the buffer. */
  BadRecord recordAt(int from, int to, String reason) throws IOException {
    line +=
        from >= counted ? Lines.count(bytes, counted, from) : -Lines.count(bytes, from, counted);
    counted = from;
    return new BadRecord(
        part.file().name(), line, reason, new String(bytes, from, to - from, UTF_8));
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private void record(Taker taker) throws IOException, InterruptedException {
    int end = taker.tryTake(bytes, at, validEnd);
    while (end < 0) {
      boolean nests = bytes[at] == '{' || bytes[at] == '[';
      try {
        end = nests ? JsonWalk.endOf(bytes, at, limit) : Scalars.end(bytes, at, limit);
      } catch (JsonProcessingException e) {
        if (isCutShort(e, at) && refill(taker)) {
          continue;
        } else if (isStopped) {
          return;
        }
        throw failure(taker, placeOf(e, at), JsonWalk.reasonOf(e));
      }
      if (end < 0) {
        throw failure(taker, at, "the JSON is damaged: a record must start here, with {");
      }
      if (end > validEnd) {
        throw failure(taker, validEnd, part.file().invalidBytesReason());
      }
      taker.take(bytes, at, end);
    }
    at = end;
  }

  private boolean isCutShort(JsonProcessingException e, int start) {
    return !hasEnded && e.getLocation() != null && placeOf(e, start) > limit - MARGIN;
  }

  private int placeOf(JsonProcessingException e, int start) {
    return e.getLocation() == null
        ? start
        : (int) Math.min(limit, start + Math.max(0, e.getLocation().getByteOffset()));
  }

  private boolean requireMore(Taker taker) throws IOException, InterruptedException {
    if (!hasMore(taker) && !isStopped) {
      throw failure(taker, limit, "the JSON is damaged: the file ends before its array does");
    }
    return !isStopped;
  }

  /** Moves past white space, and to where a record is likely to lie whole in the buffer. */
  private boolean hasMore(Taker taker) throws IOException, InterruptedException {
    do {
      at = pastSpace();
    } while (!isStopped && !hasEnded && at > limit - MARGIN && refill(taker));
    return !isStopped && at < limit;
  }

  private int pastSpace() {
    int place = at;
    while (place < limit
        && (bytes[place] == ' ' || bytes[place] == '\t' || Lines.isEnd(bytes[place]))) {
      place++;
    }
    return place;
  }

  private boolean refill(Taker taker) throws IOException, InterruptedException {
    isStopped = !taker.finish(bytes);
    if (isStopped) {
      return false;
    }
    if (limit - at >= TextInput.MAX_RECORD_BYTES) {
      throw failure(
          taker,
          at,
          "a record is longer than the limit of 64 MiB; the file must be an array of records, or have one on each line");
    }
    // A CR at the very end may be half of a CRLF.
    int kept = at == limit && at > 0 && bytes[at - 1] == '\r' ? at - 1 : at;
    line += Lines.count(bytes, counted, kept);
    limit -= kept;
    int room = Math.min(Math.max(USUAL_BYTES, 2 * limit), TextInput.MAX_RECORD_BYTES);
    if (bytes.length < room + TextInput.PADDING) {
      bytes = Arrays.copyOf(bytes, room + TextInput.PADDING);
    }
    System.arraycopy(bytes, kept, bytes, 0, limit);
    at -= kept;
    counted = 0;
    fill();
    return true;
  }

  private void fill() throws IOException {
    int room = bytes.length - TextInput.PADDING - limit;
    int count = stream.readNBytes(bytes, limit, room);
    limit += count;
    hasEnded = count < room;
    validEnd = Utf8.firstInvalid(bytes, 0, limit);
  }

  /** What comes after a fault in the structure can't be trusted, so it is no mere bad record. */
  private IOException failure(Taker taker, int place, String reason)
      throws IOException, InterruptedException {
    taker.finish(bytes);
    boolean isInvalid = validEnd <= place && validEnd < (hasEnded ? limit : limit - Integer.BYTES);
    int fault = isInvalid ? validEnd : place;
    int from = Math.max(Lines.start(bytes, 0, fault), fault - 60);
    return recordAt(
            from,
            Lines.end(bytes, from, Math.min(limit, from + MARGIN)),
            isInvalid ? part.file().invalidBytesReason() : reason)
        .toException();
  }
}
