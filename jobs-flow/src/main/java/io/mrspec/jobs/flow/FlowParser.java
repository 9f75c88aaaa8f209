package io.mrspec.jobs.flow;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.DecimalMark;
import io.mrspec.core.table.Row;
import io.mrspec.core.table.RowParser;
import io.mrspec.core.table.Shortcut;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Text;

/** Reads a row's phone and its bytes up and down. */
final class FlowParser implements RowParser {
  /** How the columns were picked, and so what must hold of a row for them to be right. */
  enum Shape {
    /** By the user or by a header. */
    KNOWN,
    /** Three cells, and perhaps their total. */
    SHORT,
    /** A gateway's log, whose rows end in bytes up, bytes down and a status. */
    GATEWAY
  }

  /** The fewest cells of a row in a gateway's log. */
  static final int GATEWAY_CELLS = 5;

  static final int TOTAL_INDEX = 3;
  private static final String CHOOSE = "name the columns with -p phone= -p up= -p down=";

  private final Shape shape;
  private final Column phoneColumn;
  private final ByteCounts ups;
  private final ByteCounts downs;
  private final ByteCounts totals;
  private final Phones phones;
  private final Bytes cell = new Bytes();
  private long up;
  private long down;

  /** Takes the columns of phone, up and down, in that order. */
  FlowParser(Columns columns, List<Column> picked, Shape shape, DecimalMark decimal) {
    this.shape = shape;
    phoneColumn = picked.get(0);
    phones = new Phones(phoneColumn);
    ups = new ByteCounts(columns, picked.get(1), decimal);
    downs = new ByteCounts(columns, picked.get(2), decimal);
    totals = new ByteCounts(columns, columns.optional("total", TOTAL_INDEX + 1), decimal);
  }

  void emit(Emitter<Text, Flow> out) throws IOException, InterruptedException {
    Bytes phone = phones.digits();
    out.add(phone.array(), phone.from(), phone.to(), up, down);
  }

  Shortcut shortcut(Emitter<Text, Flow> out) {
    return new FlowShortcut(
        phoneColumn, List.of(ups.numbers(), downs.numbers(), totals.numbers()), shape, out);
  }

  @Override
  public boolean startsLikeRecord(Row row) {
    if (shape == Shape.GATEWAY) {
      row.dropEmptyTail();
    }
    return phoneColumn.startsLikeNumber(row)
        || ups.startsLikeNumber(row)
        || downs.startsLikeNumber(row);
  }

  @Override
  public void parse(Row row) throws BadRowException {
    if (shape == Shape.GATEWAY) {
      checkGatewayEnd(row);
    }
    phones.read(row);
    if (shape == Shape.SHORT && row.size() > TOTAL_INDEX) {
      readWithTotal(row);
    } else {
      up = ups.read(row);
      down = downs.read(row);
    }
  }

  /** Columns count from the end, so a row that lacks its status would be misread. */
  private void checkGatewayEnd(Row row) throws BadRowException {
    boolean endsEmpty = row.dropEmptyTail();
    if (row.size() < GATEWAY_CELLS) {
      throw new BadRowException(
          "the line has too few cells for a gateway log, which needs five; " + CHOOSE);
    }
    Bytes last = row.cell(row.size() - 1, cell);
    if (!GatewayLog.mayBeStatus(last.array(), last.from(), last.to())) {
      throw new BadRowException(
          "the line ends in "
              + (endsEmpty ? "an empty cell" : "no status such as 200")
              + ", so it is unclear which cells hold the bytes; "
              + CHOOSE);
    }
  }

  private void readWithTotal(Row row) throws BadRowException {
    row.dropEmptyTail();
    up = ups.read(row);
    down = downs.read(row);
    if (row.size() > TOTAL_INDEX
        && (row.size() > TOTAL_INDEX + 1 || !totals.holds(row, up + down))) {
      throw new BadRowException(
          "phone, up and down may be followed only by their total; if the columns are others, "
              + CHOOSE);
    }
  }
}
