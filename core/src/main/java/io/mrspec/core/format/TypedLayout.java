package io.mrspec.core.format;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of one table, by their names and types. */
final class TypedLayout implements TableLayout {
  private static final class Slot {
    final Place place;
    final String shownPlace;
    final CellParser parser;
    final Vector values;

    /** Few files put values in quotes, so none are looked for until a row has shown some. */
    boolean hasQuotes;

    Slot(Place place, CellParser parser, Vector values) {
      this.place = place;
      this.shownPlace = " in column " + place.number();
      this.parser = parser;
      this.values = values;
    }
  }

  private final String file;
  private final Top top;
  private final InputListener listener;
  private final RowShape shape;
  private final Titles titles;
  private final Recurrences recurrences;
  private final List<Slot> slots = new ArrayList<>();
  private final List<String> absent = new ArrayList<>();
  private final int[] from = new int[Batch.CAPACITY];
  private final int[] to = new int[Batch.CAPACITY];
  private final Bytes cell = new Bytes(0);

  /** False if a header that recurs is left by the fast way anyhow, since it has no values. */
  private final boolean mayMisreadTop;

  private @Nullable CellRun run;
  private boolean hasNotedRecurrence;

  TypedLayout(Head head, Top top, FileFormat.Request request, Batch batch, InputListener listener)
      throws BadInputException {
    this.file = head.name();
    this.top = top;
    this.listener = listener;
    int width = top.cells().size();
    boolean endsInValue =
        !request.wantsAll()
            && !top.records().isEmpty()
            && RowShape.holdsValue(top.records().get(0).cells(), width - 1);
    shape = new RowShape(top.separator(), width, false, endsInValue);
    titles = new Titles(top.titles(), Optional.empty(), top.separator(), true);
    recurrences = new Recurrences(top);
    if (!request.wantsAll()) {
      Totals.in(head, top, request.options().table().mark()).ifPresent(recurrences::refuseAsTotals);
    }
    List<String> names = Names.unique(top.cells());
    requireKnown(names, request);
    Map<String, Integer> indexes = Names.indexes(names);
    Map<String, Integer> typed =
        Names.indexes(List.copyOf(request.options().givenTypes().keySet()));
    for (Column column : request.wanted()) {
      Integer index = indexes.get(Names.fold(column.name()));
      if (index != null) {
        Place place = new Place(column.name(), index + 1, names.get(index));
        CellParser parser = CellParser.of(column, request, () -> place.cellsIn(top.firstRecords()));
        slots.add(new Slot(place, parser, batch.vectorOf(column)));
      } else if (typed.containsKey(Names.fold(column.name()))) {
        absent.add(column.name());
      } else {
        throw refusal(
            "the header has no column '"
                + Cells.shown(column.name())
                + "', only "
                + Names.listed(names)
                + "; to take it as missing in such files, name it in -p types=");
      }
    }
    mayMisreadTop =
        !recurrences.isHeaderAlone()
            || slots.stream().noneMatch(slot -> slot.parser.refusesAll(top.cells()));
  }

  @Override
  public Separator separator() {
    return top.separator();
  }

  @Override
  public int usualSize() {
    Body body = top.body();
    return body.filledSize() <= shape.width()
        ? Math.max(shape.width(), body.size())
        : shape.width();
  }

  @Override
  public long firstLine() {
    return top.firstLine();
  }

  @Override
  public void note(String name, InputListener once) {
    titles.note(name).ifPresent(once::note);
    if (!absent.isEmpty()) {
      once.note(name + ": the header lacks " + Names.listed(absent) + ", taken as missing");
    }
  }

  @Override
  public void fillAll(RawRows rows) {
    run = run == null ? new CellRun(rows::leave) : run;
    run.fillsEachRow = false;
    for (int number = shape.width() + 1; number <= rows.width(); number++) {
      rows.cells(new Place("", number, ""), true, from, to);
      rows.leaveUnless(extra -> extra.length() == 0, from, to);
    }
    if (mayMisreadTop) {
      recurrences.leaveSuspects(rows, from, to);
    }
    for (Slot slot : slots) {
      if (slot.parser instanceof TextParser) {
        rows.exactTexts(slot.place, from, to);
      } else {
        rows.cells(slot.place, slot.hasQuotes, from, to);
      }
      run.parse(rows.bytes(), from, to, rows.size(), slot.parser, slot.values);
    }
    if (!run.fillsEachRow) {
      rows.leaveBlank();
    }
  }

  @Override
  public boolean fill(Line line, int row) {
    if (line.isBlank() && !isQuotedRow(line)) {
      return false;
    }
    if (recurrences.skips(line)) {
      noteRecurrence();
      return false;
    }
    shape.fit(line);
    for (Slot slot : slots) {
      if (!slot.place.isIn(line)) {
        throw new BadRowException(shape.misfit(line));
      }
      slot.hasQuotes |= line.startsWithQuote(slot.place.indexIn(line));
      Bytes text = line.exactCell(slot.place.indexIn(line), cell);
      slot.parser.parse(text, slot.values, row, slot.shownPlace);
    }
    // A footer, or a line that broke off.
    if (line.size() == 1 && shape.width() > 1) {
      throw new BadRowException(shape.misfit(line));
    }
    return true;
  }

  @Override
  public String hintAt(long line) {
    boolean isFirst = !top.records().isEmpty() && line == top.records().get(0).line();
    return isFirst && top.score() <= 0 ? separator().hint() : "";
  }

  /** A row of missing values is written {@code "",,}, and white space in quotes is text. */
  private boolean isQuotedRow(Line line) {
    return line.hasQuotesOnlyFirst()
        || IntStream.range(0, line.size())
            .anyMatch(
                index -> line.exactCell(index, cell).length() > 0 && line.startsWithQuote(index));
  }

  private void noteRecurrence() {
    if (!hasNotedRecurrence) {
      listener.note(file + Titles.RECURRENCE);
      hasNotedRecurrence = true;
    }
  }

  private void requireKnown(List<String> names, FileFormat.Request request)
      throws BadInputException {
    Set<String> known = Names.folded(request.known());
    List<String> others = names.stream().filter(name -> !known.contains(Names.fold(name))).toList();
    if (known.isEmpty() || others.isEmpty()) {
      return;
    }
    if (others.size() == names.size()) {
      throw refusal(TableFormat.STRANGE_HEADER);
    }
    if (request.wantsAll()) {
      throw refusal(
          "the header has "
              + Names.listed(others)
              + ", which the surveyed files lack; name the columns that you want, or add these with -p types=");
    }
  }

  private BadInputException refusal(String reason) {
    return top.header().orElseGet(() -> top.sample().rows().get(0)).failure(file, reason);
  }
}
