package io.mrspec.core.format;

/** Fills one column of a batch from one file. */
interface CellReader {
  /** What became of a cell. */
  enum Outcome {
    READ,
    MISSING,
    /** Missing, and the row is left out for that. */
    ROW_MISSING
  }

  /**
   * The fast way: reads the column of a whole stretch. It refuses nothing, and {@linkplain
   * RawRows#leave leaves} every row that {@link #read} might treat otherwise.
   */
  void readAll(RawRows rows);

  /**
   * The general way, which sets the row's value whatever {@link #readAll} put there.
   *
   * @throws io.mrspec.core.row.BadRowException if the cell is bad
   */
  Outcome read(Line line, int row);

  /** Whether its cells tell a record from a title, as numbers and dates do. */
  boolean tellsRecords();

  /** If so, whether the line's cell starts like a value. */
  boolean startsLikeValue(Line line);

  /** Whether the cell says that it is missing. An empty one may be the padding of a title. */
  default boolean isMarkedMissing(Line line) {
    return false;
  }

  /** False if the cell is surely no value, whatever it starts like. */
  default boolean mayBeValue(Line line) {
    return true;
  }
}
