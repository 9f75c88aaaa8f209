package io.mrspec.core.lines;

import io.mrspec.core.row.Column;
import java.util.List;

/** Finds the cells of a line. */
interface LineSplitter {
  List<String> names();

  /** The columns with their types, or none if the cells must show those. */
  default List<Column> declared() {
    return List.of();
  }

  /**
   * Sets {@code places[2 * i]} and the next to the start and the end of cell {@code i}.
   *
   * @param to the line's end, after which the block's padding can be read
   * @return false if the line is of another form
   */
  boolean split(byte[] bytes, int from, int to, int[] places);

  /** Why the last line could not be split. */
  String refusal();
}
