package io.mrspec.core.format;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out the separator and the header of a table whose columns nobody has described. */
final class TopFinder {
  private final Head head;
  private final InputOptions options;
  private final TopSearch search;
  private final List<Sample> samples = new ArrayList<>();

  TopFinder(Head head, InputOptions options, Predicate<String> isNamed) {
    this.head = head;
    this.options = options;
    this.search = new TopSearch(options, isNamed);
  }

  /** None for a blank file. */
  Optional<Top> find(InputListener listener) throws IOException {
    Optional<Separator> given = options.table().givenSeparator().or(head::declaredSeparator);
    Top top = given.isPresent() ? topAt(given.get()) : choose();
    if (top == null) {
      head.reportBlank(listener);
      return Optional.empty();
    }
    if (top.header().isPresent() && top.matches() == 0 && !(top.isPlain() && fitsAll(top))) {
      for (Sample sample : samples) {
        Top below = search.belowPreamble(sample).orElse(top);
        top = below.matches() > top.matches() ? below : top;
      }
    }
    requireReadable(top);
    return Optional.of(top);
  }

  private @Nullable Top choose() throws IOException {
    Top best = null;
    for (Separator separator : Separator.USUAL) {
      if (!separator.isWhiteSpace() && head.holds(separator)) {
        Top top = topAt(separator);
        if (top == null) {
          return null;
        }
        best = divides(top) && (best == null || top.beats(best)) ? top : best;
      }
    }
    if (best != null && (best.isSure() || (best.header().isPresent() && best.titles().isEmpty()))) {
      return best;
    }
    Top single = topAt(absentSeparator());
    Top spaced = topAt(Separator.WHITE_SPACE);
    if (single == null || spaced == null) {
      return null;
    }
    if (!options.givenNames().isEmpty()) {
      return single.cells().size() == 1 ? single : amongHeadless(best, spaced);
    }
    if (spaced.matches() > single.matches() && divides(spaced)) {
      return spaced;
    }
    if (single.matches() > 0 || holdsValues(single)) {
      return single;
    }
    if (isSpacedTable(spaced) && (best == null || spaced.beats(best))) {
      return spaced;
    }
    if (best == null || isOneColumnOfProse(best)) {
      return single;
    }
    requireNoList(best, single);
    return best;
  }

  /** Under {@code tags}, the words {@code a;b} may be a header or the first of some lists. */
  private void requireNoList(Top divided, Top single) throws BadInputException {
    HeadRow header = divided.header().orElseThrow();
    HeadRow above = single.header().orElseThrow();
    if (!divided.body().hasNumbers()
        && above.linesUntil(header) == 1
        && divided.titles().get(0).cells().size() == 1) {
      throw above.failure(
          head.name(),
          "this line may be a title, or the header of a single column; for a title give -p skip="
              + above.lastLine()
              + ", and for a header a separator that no line has, such as -p separator=tab");
    }
  }

  private Top amongHeadless(@Nullable Top best, Top spaced) throws BadInputException {
    if (best == null || spaced.beats(best)) {
      return spaced;
    }
    if (best.separator().equals(Separator.COMMA)
        && !best.beats(spaced)
        && best.records().stream()
            .allMatch(row -> SeparatorChoice.hasOnlyDigitCommas(row.text()))) {
      throw best.records().get(0).failure(head.name(), SeparatorChoice.DOUBTFUL_COMMA);
    }
    return best;
  }

  private @Nullable Top topAt(Separator separator) throws IOException {
    Sample sample = new Sample(head, separator);
    if (sample.rows().isEmpty()) {
      return null;
    }
    samples.add(sample);
    return search.topOf(sample);
  }

  /** Where no line has one, each is a single cell. */
  private Separator absentSeparator() {
    return Separator.USUAL.stream()
        .filter(each -> !each.isWhiteSpace() && !head.holds(each))
        .findFirst()
        .orElse(Separator.TAB);
  }

  private static boolean divides(Top top) {
    return top.cells().size() > 1 && (top.matches() > 0 || top.sample().isDivided());
  }

  private static boolean fitsAll(Top top) {
    return top.score() > top.records().size();
  }

  /** Any text has spaces, so they part cells only among numbers, and evenly. */
  private static boolean isSpacedTable(Top top) {
    return divides(top)
        && top.body().hasNumbers()
        && 2 * top.score() > top.records().size()
        && (top.isPlain() || top.titles().isEmpty());
  }

  /** As under {@code name}, the rows {@code Doe, Jane}. */
  private static boolean isOneColumnOfProse(Top top) {
    return top.score() <= top.titles().size()
        || (top.separator().equals(Separator.COMMA)
            && top.header().filter(row -> row.text().contains(", ")).isPresent());
  }

  /** Whether whole lines are numbers or dates, whose commas and spaces then part nothing. */
  private boolean holdsValues(Top single) {
    Evidence evidence = new Evidence(options);
    single.records().forEach(row -> evidence.add(new Bytes().append(row.cells().text(0))));
    return evidence.type() != Column.Type.TEXT && evidence.isUnanimous();
  }

  private void requireReadable(Top top) throws BadInputException {
    Names.requireFew(top.cells().size(), head.name());
    Optional<BadRecord> invalid = head.firstInvalid();
    if (invalid.isPresent() && invalid.get().line() < top.firstLine()) {
      throw invalid.get().toException();
    }
    HeadRow header = top.header().orElse(null);
    if (header != null && header.fault().isPresent()) {
      throw header.failure(head.name(), header.fault().get());
    }
  }
}
