package io.mrspec.core.format;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;

/**
 * The general way to split a record, by FastCSV. The library pulls one line at a time, so it asks
 * for a second only while a quote is open.
 *
 * <p>Bytes travel as chars of the same value, undecoded. The library knows no run of white space as
 * a separator, so each white space character is put between two {@link CsvCells#GAP}s, which it
 * takes for the separator.
 */
final class CsvSplitter extends Reader {
  /** Gives lines without their line ends. */
  interface LineSource {
    void startRecord(Bytes line);

    void continueRecord(Bytes line) throws IOException;
  }

  private final LineSource source;
  private final boolean spaced;
  private final Iterator<CsvCells> records;
  private final Bytes line = new Bytes(0);
  private final Bytes pending = new Bytes();
  private int served;

  CsvSplitter(Separator separator, LineSource source) {
    this.source = source;
    this.spaced = separator.isWhiteSpace();
    this.records =
        CsvReader.builder()
            .fieldSeparator(spaced ? CsvCells.GAP : separator.character())
            .trimWhitespacesAroundQuotes(true)
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .maxBufferSize(TextInput.MAX_RECORD_BYTES)
            .build(new CsvCells(spaced), this)
            .iterator();
  }

  /** Makes the row that of the source's next record. After an exception the splitter is spent. */
  void splitNext(Line row) throws IOException {
    source.startRecord(line);
    offerLine();
    try {
      records.next().placeIn(row);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new BadRowException(
          "text follows a closing quote; put the whole cell in quotes, and double those inside it");
    }
  }

  @Override
  public int read(char[] into, int from, int length) throws IOException {
    if (served == pending.length()) {
      source.continueRecord(line);
      offerLine();
    }
    int count = Math.min(length, pending.length() - served);
    byte[] bytes = pending.array();
    for (int at = 0; at < count; at++) {
      into[from + at] = (char) (bytes[served + at] & 0xFF);
    }
    served += count;
    return count;
  }

  @Override
  public void close() {}

  private void offerLine() {
    served = 0;
    pending.clear();
    byte[] bytes = line.array();
    int copied = line.from();
    for (int at = copied; spaced && at < line.to(); at++) {
      int length = bytes[at] > ' ' ? 0 : WhiteSpace.lengthAt(bytes, at);
      if (length > 0) {
        pending.append(bytes, copied, at).append(CsvCells.GAP);
        copied = at + length;
        pending.append(bytes, at, copied).append(CsvCells.GAP);
      }
    }
    pending.append(bytes, copied, line.to()).append('\n');
  }
}
