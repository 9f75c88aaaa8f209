package io.mrspec.core.format;

import static io.mrspec.core.format.Names.fold;

import java.util.ArrayList;
import java.util.List;

/** The line that names a table's columns. */
record Header(long line, List<String> names, Kind kind) {
  /** How sure it is that the line is a header, and that its cells stand over the records' cells. */
  enum Kind {
    /** It holds names that were looked for. */
    NAMED,
    /** It is as wide as the records. */
    ALIGNED,
    /** It is wider, as a title or names of several words are; or narrower, over ragged rows. */
    UNALIGNED
  }

  static Header of(HeadRow row, Kind kind) {
    return new Header(row.line(), row.cells().texts(), kind);
  }

  /** Between spaces, the {@code #} before a header is a cell that the records lack. */
  Header over(int recordSize) {
    boolean isComment = names.size() == recordSize + 1 && names.get(0).equals("#");
    return isComment ? new Header(line, names.subList(1, names.size()), kind) : this;
  }

  /** The indexes of the cells with this name, in any letter case. */
  List<Integer> indexesOf(String name) {
    List<Integer> indexes = new ArrayList<>();
    String wanted = fold(name);
    for (int index = 0; index < names.size(); index++) {
      String cell = names.get(index);
      if (fold(cell).equals(wanted)
          || (index == 0 && fold(withoutCommentMark(cell)).equals(wanted))) {
        indexes.add(index);
      }
    }
    return indexes;
  }

  /** The number of cells up to the last that has a name. */
  int filledSize() {
    int size = names.size();
    while (size > 0 && names.get(size - 1).isEmpty()) {
      size--;
    }
    return size;
  }

  /** How many of these names it holds. */
  int matches(List<String> wanted) {
    int count = 0;
    for (String name : wanted) {
      count += indexesOf(name).isEmpty() ? 0 : 1;
    }
    return count;
  }

  static String withoutCommentMark(String cell) {
    return cell.startsWith("#") ? cell.substring(1).strip() : cell;
  }
}
