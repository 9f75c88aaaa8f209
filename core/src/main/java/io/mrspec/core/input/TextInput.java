package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * One file, or one split of it, as a series of blocks. A block is valid UTF-8, has no byte order
 * mark at the start of a line, and ends where its {@link Cut} allows; the file's last line may lack
 * its line end. Lines with invalid bytes have been rejected, and lie between blocks.
 */
public abstract class TextInput implements Closeable {
  /** This many bytes after a block's end can be read, though they mean nothing. */
  public static final int PADDING = 128;

  /** The longest line, or with {@link Cut#WORD} the longest word. */
  public static final int MAX_RECORD_BYTES = 64 << 20;

  /** Asked before more of the file is read. */
  public interface Gate {
    /** False ends the input early, as if the file had ended. */
    boolean mayGoOn() throws IOException;
  }

  /** What a block is known not to hold, which spares a mapper the search for it. */
  public record Content(boolean isAscii, boolean lacksQuotes) {
    public static final Content ANY = new Content(false, false);
  }

  private final InputListener listener;
  private Gate gate = () -> true;
  private long linesBeforeSplit = -1;
  private boolean servesInvalidLines;
  private Optional<String> fault = Optional.empty();

  TextInput(InputListener listener) {
    this.listener = listener;
  }

  /** Moves to the next block, overwriting the one before. False at the end. */
  public final boolean next() throws IOException {
    fault = Optional.empty();
    return nextBlock();
  }

  abstract boolean nextBlock() throws IOException;

  /**
   * From now on a line with invalid bytes is not rejected, but served as a block of its own, with a
   * {@link #fault}. This is for a reader whose records may have several lines.
   */
  public final void serveInvalidLines() {
    servesInvalidLines = true;
  }

  /** What is wrong with the block, if it is a line with invalid bytes. */
  public final Optional<String> fault() {
    return fault;
  }

  /** Rejects the block, a line of invalid bytes up to {@code end}, unless it is to be served. */
  final boolean servesInvalid(int end, String reason) throws IOException {
    if (servesInvalidLines) {
      fault = Optional.of(reason);
    } else {
      reject(from(), end, reason);
    }
    return servesInvalidLines;
  }

  /** The array that holds the block, in {@code [from(), to())}. */
  public abstract byte[] bytes();

  public abstract int from();

  public abstract int to();

  public Content content() {
    return Content.ANY;
  }

  /** The file, which can be read again from its start, to learn its layout for example. */
  public abstract TextFile file() throws IOException;

  /** The stored bytes that it reads, for a reader of files that may be no lines. */
  public abstract FilePart part() throws IOException;

  /** Whether the first block is the file's first. */
  public abstract boolean startsFile();

  /** Whether the last block is the file's last. */
  public abstract boolean endsFile();

  /** Where the block's byte {@code at} lies in the file, once decompressed and made UTF-8. */
  public abstract long offsetOf(int at);

  /**
   * The file's line number, from 1, of the block's byte {@code at}. The first call in a later split
   * reads the file up to that split, so keep this for errors; in a sample or a packed file it gives
   * 0 there.
   */
  public final long lineOf(int at) throws IOException {
    return lineInFile(lineInSplit(at));
  }

  /** The same, but counted from the split's first line, which costs nothing. */
  public abstract long lineInSplit(int at);

  /**
   * The file's line number for one that {@link #lineInSplit} gave, at the cost of {@link #lineOf}.
   */
  public final long lineInFile(long lineInSplit) throws IOException {
    if (splitStart() == 0) {
      return lineInSplit;
    }
    if (!listener.wantsLines() || file().isCompressed()) {
      return 0;
    }
    if (linesBeforeSplit < 0) {
      linesBeforeSplit = file().linesBefore(splitStart());
    }
    return linesBeforeSplit + lineInSplit;
  }

  /** How many lines come before the split's first, counted no further than a limit. */
  public final long linesBeforeSplit(long most) throws IOException {
    return most == 0 || splitStart() == 0 ? 0 : file().linesBetween(0, splitStart(), most);
  }

  /** Where the split's first line starts in the file. */
  abstract long splitStart();

  /** The length of the byte order marks that were dropped just before the block. */
  public abstract int droppedBytes();

  /** How many lines the blocks so far have held, with those that were rejected. */
  public abstract long lineCount();

  /** The fraction that has been read, from 0 to 1. */
  public float progress() {
    return 0;
  }

  /** For the launcher, which reports progress here, and stops a task or a sample. */
  public final void beforeEachBlock(Gate gate) {
    this.gate = gate;
  }

  final boolean mayGoOn() throws IOException {
    return gate.mayGoOn();
  }

  public final InputListener listener() {
    return listener;
  }

  /**
   * Sets aside the record in {@code [from, to)} of the block, or throws if no more may be.
   *
   * @param reason what is wrong, and what to do
   */
  public final void reject(int from, int to, String reason) throws IOException {
    reject(lineInSplit(from), reason, new String(bytes(), from, to - from, UTF_8));
  }

  /** The same for a record that started at a {@link #lineInSplit}, in this block or before it. */
  public final void reject(long lineInSplit, String reason, String text) throws IOException {
    TextFile file = file();
    BadRecord record = new BadRecord(file.name(), lineInSplit, reason, text);
    if (splitStart() == 0
        || file.isCompressed()
        || !listener.rejectInSplit(record, file.path(), splitStart())) {
      listener.reject(new BadRecord(record.file(), lineInFile(lineInSplit), reason, text));
    }
  }
}
