package io.mrspec.core.format;

import io.mrspec.core.input.InputListener;
import java.io.IOException;
import java.util.Optional;

/** How one file's lines become the rows of a batch, for a {@link TableReader}. */
interface TableLayout {
  /** Finds the same layout in every split of a file. */
  interface Finder {
    /** None for a file with no record. */
    Optional<? extends TableLayout> find(Head head, InputListener listener) throws IOException;
  }

  Separator separator();

  /** The number of cells in the lines that are read the fast way. */
  int usualSize();

  /** No record starts above this line. */
  long firstLine();

  /** Tells the user what was skipped or guessed. */
  void note(String file, InputListener listener);

  /** Fills the rows of a stretch, but for those that it leaves. */
  void fillAll(RawRows rows);

  /**
   * Fills one row, and says whether it is to be mapped.
   *
   * @throws io.mrspec.core.row.BadRowException if it is a bad record
   */
  boolean fill(Line line, int row);

  /** Whether a line that is no record repeats a title or the header. */
  default boolean recursIn(String line) {
    return false;
  }

  /** Ends the refusal of a line near the top, where the layout may be at fault. */
  String hintAt(long line);

  /** Whether a column's name, such as {@code "Sales, 2024"}, would read if repeated as a footer. */
  default boolean footerMayRead() throws IOException {
    return false;
  }

  /** How many values were left out because they are missing. */
  default long missingCount() {
    return 0;
  }
}
