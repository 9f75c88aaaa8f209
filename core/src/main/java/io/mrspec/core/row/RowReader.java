package io.mrspec.core.row;

import io.mrspec.core.input.Cut;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.TextInput;
import java.io.IOException;
import java.util.List;

/** Reads files of some format as rows. {@code io.mrspec.core.format} has the formats. */
public interface RowReader {
  /** Where the rows go. A reader clears the batch, fills it, passes its good rows and ends it. */
  interface Sink {
    Batch batch();

    /** Takes the rows {@code [start, end)}, which come after those that it has had. */
    void take(int start, int end, Origin origin) throws IOException, InterruptedException;

    void endBatch() throws IOException, InterruptedException;
  }

  /** Knows where in its file each row of the batch stands. */
  interface Origin {
    void reject(int row, BadRowException refusal) throws IOException;
  }

  /** The columns that it may fill. */
  List<Column> columns();

  /** Reads one file or split. One reader is given all those of a task, one after another. */
  void read(TextInput input, Sink sink) throws IOException, InterruptedException;

  /** The same for one that is not open yet. A reader of files that may be no text overrides it. */
  default void read(FilePart part, Sink sink) throws IOException, InterruptedException {
    read(part.text(Cut.LINE), sink);
  }
}
