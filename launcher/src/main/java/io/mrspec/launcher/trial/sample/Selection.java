package io.mrspec.launcher.trial.sample;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * The pieces of a source that one mapper is to read.
 *
 * @param isAll nothing of the source was left out when they were chosen
 * @param recordsPerPiece the most that are read from each
 */
public record Selection(
    int source, List<InputSplit> pieces, boolean isAll, long recordsPerPiece, Filter filter) {
  private static final int FEW_PIECES = 16;

  /** Stands between the reader and the mapper. */
  public interface Filter {
    Filter NONE = reader -> true;

    /** Whether the mapper gets the reader's current record, which this may change first. */
    boolean takes(RecordReader<?, ?> reader) throws IOException, InterruptedException;

    /** The reader to use in place of a piece's own. */
    default RecordReader<?, ?> around(RecordReader<?, ?> reader) {
      return reader;
    }
  }

  /** At most about so many records, from a few of the pieces, since each must be opened. */
  public Selection limitedTo(long records) {
    List<InputSplit> few = Spread.evenly(pieces, FEW_PIECES);
    long each = Math.max(1, records / Math.max(1, few.size()));
    return new Selection(source, few, false, Math.min(each, recordsPerPiece), filter);
  }

  public Selection filteredBy(Filter other) {
    return new Selection(source, pieces, isAll, recordsPerPiece, other);
  }

  /** One selection for each file, as a run has a task for each; at most so many. */
  List<Selection> byFile(int most) {
    Map<Object, List<InputSplit>> files = new LinkedHashMap<>();
    for (InputSplit piece : pieces) {
      // Any other split may choose its task's mapper, as those of MultipleInputs do.
      Object file = piece instanceof FileSplit split ? split.getPath() : files.size();
      files.computeIfAbsent(file, absent -> new ArrayList<>()).add(piece);
    }
    List<Selection> selections = new ArrayList<>();
    for (List<InputSplit> ofFile : Spread.evenly(new ArrayList<>(files.values()), most)) {
      selections.add(
          new Selection(source, ofFile, isAll && files.size() <= most, recordsPerPiece, filter));
    }
    return selections;
  }
}
