package io.mrspec.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import io.mrspec.core.format.CellParser;
import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.Names;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.lines.PatternFormat;
import io.mrspec.core.lines.RecordBatch;
import io.mrspec.core.lines.RecordSyntax;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object on each line, or an array of objects. A nested object's fields are columns too. */
public final class JsonFormat implements FileFormat {
  private final int skip;
  private final JsonSample sample = new JsonSample();

  /** What was learnt from whole files may span lines, so it is kept apart. */
  private @Nullable JsonSyntax ofLines;

  private @Nullable JsonSyntax ofStreams;

  public JsonFormat(int skip) {
    this.skip = skip;
  }

  @Override
  public List<Class<?>> libraries() {
    return List.of(JsonFactory.class);
  }

  @Override
  public boolean isSplit(FilePart part) throws IOException {
    try (JsonStream stream = new JsonStream(part, skip)) {
      return stream.isLines();
    }
  }

  @Override
  public void read(FilePart part, Request request, RowReader.Sink sink)
      throws IOException, InterruptedException {
    try (JsonStream stream = new JsonStream(part, skip)) {
      if (!stream.isLines()) {
        if (part.isFirst()) {
          readStream(stream, part, request, sink);
        }
        return;
      }
    }
    TextInput input = part.text(Cut.LINE);
    ofLines = ofLines != null && ofLines.serves(request) ? ofLines : new JsonSyntax(request);
    batchOf(ofLines, request, sink, input::reject).readLines(input, skip);
  }

  @Override
  public void sample(FilePart part, int mostRecords, Findings findings) throws IOException {
    if (part.isFirst()) {
      try (JsonStream stream = new JsonStream(part, skip)) {
        if (!stream.isLines()) {
          sampleStream(stream, part, mostRecords, findings);
          return;
        }
      } catch (InterruptedException e) {
        throw (IOException) new InterruptedIOException().initCause(e);
      }
    }
    TextInput input = part.text(Cut.LINE);
    PatternFormat.eachLine(
        input,
        skip,
        mostRecords,
        (bytes, from, to) -> {
          try {
            takeSample(bytes, from, to, part, findings);
          } catch (BadRowException e) {
            if (e.reason().equals(JsonWalk.TOO_DEEP) && part.isFirst()) {
              String text = new String(bytes, from, to - from, UTF_8);
              throw new BadRecord(part.file().name(), input.lineOf(from), e.reason(), text)
                  .toException();
            }
            input.reject(from, to, e.reason());
          }
        });
  }

  private void readStream(JsonStream stream, FilePart part, Request request, RowReader.Sink sink)
      throws IOException, InterruptedException {
    ofStreams =
        ofStreams != null && ofStreams.serves(request) ? ofStreams : new JsonSyntax(request);
    JsonSyntax syntax = ofStreams;
    RecordBatch batch =
        batchOf(
            syntax,
            request,
            sink,
            (from, to, reason) -> part.listener().reject(stream.recordAt(from, to, reason)));
    stream.read(
        new JsonStream.Taker() {
          private long count;

          @Override
          public int tryTake(byte[] bytes, int from, int limit)
              throws IOException, InterruptedException {
            int end = from < limit ? syntax.find(bytes, from, limit, batch) : RecordSyntax.ODD;
            if (end != RecordSyntax.ODD) {
              add(bytes, from, end, false);
            }
            return end;
          }

          @Override
          public void take(byte[] bytes, int from, int to)
              throws IOException, InterruptedException {
            add(bytes, from, to, true);
          }

          @Override
          public boolean finish(byte[] bytes) throws IOException, InterruptedException {
            long records = count + batch.flush(bytes);
            count = 0;
            return part.advance(records);
          }

          private void add(byte[] bytes, int from, int to, boolean isOdd)
              throws IOException, InterruptedException {
            batch.add(from, to, isOdd);
            count += batch.isFull() ? batch.flush(bytes) : 0;
          }
        });
  }

  private void sampleStream(JsonStream stream, FilePart part, int mostRecords, Findings findings)
      throws IOException, InterruptedException {
    stream.read(
        new JsonStream.Taker() {
          private int count;

          @Override
          public void take(byte[] bytes, int from, int to) throws IOException {
            try {
              if (count++ < mostRecords) {
                takeSample(bytes, from, to, part, findings);
              }
            } catch (BadRowException e) {
              BadRecord record = stream.recordAt(from, to, e.reason());
              part.listener().reject(record);
            }
          }

          @Override
          public boolean finish(byte[] bytes) throws IOException {
            return count == 0 || (count < mostRecords && part.advance(0));
          }
        });
  }

  private void takeSample(byte[] bytes, int from, int to, FilePart part, Findings findings)
      throws IOException {
    sample.take(bytes, from, to, findings);
    Names.requireFew(sample.nameCount(), part.file().name());
  }

  private static RecordBatch batchOf(
      JsonSyntax syntax, Request request, RowReader.Sink sink, RecordBatch.Rejects rejects) {
    return new RecordBatch(
        syntax, request.wanted(), column -> CellParser.withPoint(column, request), sink, rejects);
  }
}
