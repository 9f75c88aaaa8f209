package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A column of text, without quotes or white space around it. */
public final class TextField extends Field<TextField> {
  private @Nullable Predicate<Bytes> isClean;
  private UnaryOperator<String> cleaner = UnaryOperator.identity();
  private boolean isDigits;

  TextField(Column column) {
    super(column, Column.Type.TEXT);
  }

  /**
   * Has each cell cleaned, unless a quick look shows that cleaning would leave it as it is. To
   * refuse a cell, throw a {@link BadRowException} that goes on from its text: "is no postcode".
   * Neither function may keep anything, since a file's first rows are read more than once.
   */
  public TextField cleanedBy(UnaryOperator<String> cleaner, Predicate<Bytes> unless) {
    this.cleaner = cleaner;
    isClean = unless;
    return this;
  }

  /**
   * It is a code of digits, such as a phone number. Before it is cleaned, digits and dashes of
   * other scripts become ASCII, and the {@code .0} that pandas adds is dropped.
   */
  public TextField ofDigits() {
    isDigits = true;
    return this;
  }

  @Override
  CellReader bind(Columns columns, List<Place> places, Vector values) {
    return new Reader(new JoinedCells(places, false), (Texts) values);
  }

  private final class Reader implements CellReader {
    private final JoinedCells cells;
    private final Texts texts;
    private final Bytes text = new Bytes(0);

    Reader(JoinedCells cells, Texts texts) {
      this.cells = cells;
      this.texts = texts;
    }

    @Override
    public void readAll(RawRows rows) {
      cells.findAll(rows, texts.from, texts.to);
      texts.lieIn(rows.bytes());
      if (isRequired) {
        rows.leaveEmpty(texts.from, texts.to);
      }
      if (isClean != null) {
        rows.leaveUnless(isClean, texts.from, texts.to);
      }
    }

    @Override
    public Outcome read(Line line, int row) {
      Bytes cell = cells.read(line);
      if (isRequired && cell.length() == 0) {
        throw cells.refusal(cell, "is empty" + advice.map("; "::concat).orElse(""));
      }
      boolean needsCleaning = isClean != null && !isClean.test(cell);
      Bytes value = needsCleaning ? cleaned(cell) : cell;
      if (value.length() == 0) {
        texts.setMissing(row);
      } else {
        texts.set(row, value);
      }
      return Outcome.READ;
    }

    @Override
    public boolean tellsRecords() {
      return isDigits;
    }

    @Override
    public boolean startsLikeValue(Line line) {
      return cells.startLikeNumber(line);
    }

    private Bytes cleaned(Bytes cell) {
      try {
        return text.clear()
            .append(cleaner.apply(isDigits ? Cells.digitsText(cell) : cell.toString()));
      } catch (BadRowException e) {
        throw cells.refusal(cell, e.reason());
      }
    }
  }
}
