package io.mrspec.core.format;

import java.io.IOException;
import java.util.Optional;

/** Settles between separators with which the records alone read equally well. */
record SeparatorChoice(Head head, Wanted wanted) {
  static final String DOUBTFUL_COMMA =
      "a comma between digits could separate cells or be part of a number; say what separates cells, as in -p separator=space or -p separator=comma";

  /**
   * Whether another separator splits the line above the records as it does them, where the layout's
   * own does not. That one then only parts the items of a list in some cell.
   */
  boolean missesHeader(Layout layout) throws IOException {
    HeadRow above = layout.lastTitle().orElse(null);
    Separator own = layout.separator();
    if (above == null || layout.columns().hasNamedHeader() || isSplit(above, layout)) {
      return false;
    }
    for (Separator other : Separator.USUAL) {
      if (!other.equals(own)
          && above.text().indexOf(other.character()) >= 0
          && splitsBoth(other, above, layout)) {
        return true;
      }
    }
    return false;
  }

  /** Where every comma stands between digits, it may be part of a number and no separator. */
  Layout settleCommas(Layout best) throws IOException {
    if (!best.separator().equals(Separator.COMMA) || !hasOnlyDigitCommas(best)) {
      return best;
    }
    Optional<Layout> spaced = new Sample(head, Separator.WHITE_SPACE).bestLayout(wanted);
    if (spaced.isPresent() && spaced.get().score() > best.score()) {
      return spaced.get();
    }
    boolean spacesRead =
        spaced.isPresent() && spaced.get().readsAnyRow() && spaced.get().score() == best.score();
    // A header with commas between its names settles it.
    if (!best.columns().hasHeader() && (spacesRead || othersDivide(best))) {
      throw best.records().get(0).failure(head.name(), DOUBTFUL_COMMA);
    }
    return best;
  }

  private static boolean isSplit(HeadRow above, Layout layout) {
    return layout.separator().isWhiteSpace()
        ? above.cells().size() == layout.records().get(0).cells().size()
        : above.outsideQuotes().indexOf(layout.separator().character()) >= 0;
  }

  private boolean splitsBoth(Separator other, HeadRow above, Layout layout) throws IOException {
    if (other.isWhiteSpace()) {
      return layout.separator().character() != '\t' && spacesSplitBoth(above, layout);
    }
    int size = new Sample(head, other).evenSizeFrom(above.line());
    // A title's comma has a space after it, and may stand over decimal commas or "Doe, Jane".
    boolean isTitle =
        other.equals(Separator.COMMA)
            && above.text().contains(", ")
            && (size == 2 || hasOnlyDigitCommas(layout));
    return size > 1 && !isTitle;
  }

  /** Any title has spaces, so the records must also read, and start right under it. */
  private boolean spacesSplitBoth(HeadRow above, Layout layout) throws IOException {
    if (above.linesUntil(layout.records().get(0)) > 1) {
      return false;
    }
    Sample sample = new Sample(head, Separator.WHITE_SPACE);
    return sample.evenSizeFrom(above.line()) > 1
        && sample
            .bestLayout(wanted)
            .filter(spaced -> spaced.readsAnyRow() && spaced.firstLine() <= layout.firstLine())
            .isPresent();
  }

  /** Whether a separator that is preferred to the comma stands in every record. */
  private static boolean othersDivide(Layout byCommas) {
    for (Separator other : Separator.USUAL.subList(0, Separator.USUAL.indexOf(Separator.COMMA))) {
      if (byCommas.records().stream().allMatch(row -> row.text().indexOf(other.character()) >= 0)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOnlyDigitCommas(Layout layout) {
    return layout.records().stream().allMatch(row -> hasOnlyDigitCommas(row.text()));
  }

  static boolean hasOnlyDigitCommas(String line) {
    for (int at = line.indexOf(','); at >= 0; at = line.indexOf(',', at + 1)) {
      boolean isInside = at > 0 && at + 1 < line.length();
      if (!isInside
          || !Character.isDigit(line.charAt(at - 1))
          || !Character.isDigit(line.charAt(at + 1))) {
        return false;
      }
    }
    return true;
  }
}
