package io.mrspec.core.format;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.text.Counts;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tables in text whose columns are named by their headers, or by the option {@code header}. */
public final class TableFormat implements FileFormat {
  static final String STRANGE_HEADER =
      "this is the file's header, but has no name that the other files' headers have; if the files have no header, give the names with -p header=a,b,c";

  private final InputOptions options;
  private final Predicate<String> isNamed;

  /** The folded names in the files that have been sampled. */
  private final Set<String> seen = new HashSet<>();

  private @Nullable Head sampledHead;
  private @Nullable Top sampledTop;

  /** {@code isNamed} says whether the job knows a word as a column's name. */
  public TableFormat(InputOptions options, Predicate<String> isNamed) {
    this.options = options;
    this.isNamed = isNamed;
  }

  @Override
  public void read(FilePart part, Request request, RowReader.Sink sink)
      throws IOException, InterruptedException {
    TableLayout.Finder finder =
        (head, once) -> {
          Top top = new TopFinder(head, options, isNamed).find(once).orElse(null);
          return top == null
              ? Optional.empty()
              : Optional.of(new TypedLayout(head, top, request, sink.batch(), part.listener()));
        };
    TableReader.read(part.text(Cut.LINE), options.table().skip(), finder, sink);
  }

  @Override
  public void sample(FilePart part, int mostRecords, Findings findings) throws IOException {
    Head head = Head.of(part.file(), options.table().skip());
    Top top = head.equals(sampledHead) ? sampledTop : checkedTop(head);
    sampledHead = head;
    sampledTop = top;
    if (top == null) {
      return;
    }
    List<Findings.Cells> columns =
        Names.unique(top.cells()).stream().map(findings::column).toList();
    TextInput input = part.text(Cut.LINE);
    RowCursor cursor =
        new RowCursor(new SplitBlocks(input, top.firstLine(), true), top.separator());
    Recurrences recurrences = new Recurrences(top);
    for (int count = 0; count < mostRecords; count++) {
      try {
        if (!cursor.next()) {
          return;
        }
        Line row = cursor.row();
        if (row.filledSize() <= columns.size()
            && (row.size() > 1 || columns.size() == 1)
            && !recurrences.skips(row)) {
          for (int index = 0; index < Math.min(row.size(), columns.size()); index++) {
            columns.get(index).add(row.utf8(index));
          }
        }
      } catch (BadRowException e) {
        // The run reports it.
      } catch (BadInputException e) {
        // The part may have started or ended inside quotes. If not, the run reports it.
        return;
      }
    }
  }

  private @Nullable Top checkedTop(Head head) throws IOException {
    Predicate<String> isKnown = word -> seen.contains(Names.fold(word)) || isNamed.test(word);
    Top top = new TopFinder(head, options, isKnown).find(InputListener.DEAF).orElse(null);
    if (top == null) {
      return null;
    }
    List<String> names = Names.unique(top.cells()).stream().map(Names::fold).toList();
    HeadRow header = top.header().orElse(null);
    if (header == null) {
      requireGivenWidth(top, head.name());
    } else if (!seen.isEmpty() && names.stream().noneMatch(seen::contains)) {
      throw header.failure(head.name(), STRANGE_HEADER);
    } else if (top.matches() == 0 && !options.isHeaderFirst() && mayBeRecord(top)) {
      throw header.failure(
          head.name(),
          "this row may be a record, since it fits the rows below; if it is, name the columns with -p header=a,b,c, and if it is the header, say so with -p header=first");
    }
    seen.addAll(names);
    return top;
  }

  private static void requireGivenWidth(Top top, String file) throws BadInputException {
    if (!top.records().isEmpty()
        && top.records().stream().noneMatch(row -> top.fits(row.cells()))) {
      HeadRow row = top.records().get(0);
      throw row.failure(
          file,
          row.fault()
              .orElse(
                  "-p header= names "
                      + Counts.of(top.cells().size(), "column")
                      + ", but the line has "
                      + Counts.of(row.cells().size(), "cell")
                      + top.separator().hint()));
    }
  }

  /** Whether the header fits the types of the rows below, not all of which are text. */
  private boolean mayBeRecord(Top top) {
    if (top.records().isEmpty()) {
      return top.cells().stream()
          .anyMatch(cell -> evidenceOf(List.of(cell)).type() != Column.Type.TEXT);
    }
    boolean hasTypes = false;
    List<Line> rows = top.records().stream().map(HeadRow::cells).toList();
    for (int index = 0; index < top.cells().size(); index++) {
      Evidence own = evidenceOf(List.of(top.cells().get(index)));
      Evidence below = evidenceOf(new Place("", index + 1, "").cellsIn(rows));
      if (below.isMostlyValues()) {
        // pandas gives its index no name.
        if (!own.isMostlyValues()
            && (own.valueCount() > 0 || (index == 0 && top.cells().get(0).isEmpty()))) {
          return false;
        }
        hasTypes = true;
      }
    }
    return hasTypes;
  }

  private Evidence evidenceOf(List<String> cells) {
    Evidence evidence = new Evidence(options);
    Bytes cell = new Bytes();
    cells.forEach(text -> evidence.add(cell.clear().append(text)));
    return evidence;
  }
}
