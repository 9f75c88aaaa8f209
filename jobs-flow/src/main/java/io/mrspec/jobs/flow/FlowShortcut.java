package io.mrspec.jobs.flow;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.NumberReader;
import io.mrspec.core.table.PlainNumbers;
import io.mrspec.core.table.RawRows;
import io.mrspec.core.table.Shortcut;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Text;

/** Reads the rows whose phone and bytes are digits alone. */
final class FlowShortcut implements Shortcut {
  private final Column phones;
  private final NumberReader ups;
  private final NumberReader downs;
  private final NumberReader totals;
  private final FlowParser.Shape shape;
  private final Emitter<Text, Flow> out;
  private final SumBatch flows = new SumBatch(RawRows.MAX_SIZE);
  private final long[] statedTotals = new long[RawRows.MAX_SIZE];

  FlowShortcut(
      Column phones,
      List<NumberReader> upsDownsAndTotals,
      FlowParser.Shape shape,
      Emitter<Text, Flow> out) {
    this.phones = phones;
    ups = upsDownsAndTotals.get(0);
    downs = upsDownsAndTotals.get(1);
    totals = upsDownsAndTotals.get(2);
    this.shape = shape;
    this.out = out;
  }

  @Override
  public void read(RawRows rows) {
    readCounts(rows, ups, flows.first);
    readCounts(rows, downs, flows.second);
    if (shape == FlowParser.Shape.GATEWAY) {
      checkStatuses(rows);
    } else if (shape == FlowParser.Shape.SHORT && rows.width() > FlowParser.TOTAL_INDEX) {
      checkTotals(rows);
    }
    rows.texts(rows.indexOf(phones), flows.from, flows.to);
    checkPhones(rows);
  }

  @Override
  public void write(RawRows rows, int start, int end) throws IOException, InterruptedException {
    out.addAll(rows.bytes(), flows, start, end);
  }

  private static void readCounts(RawRows rows, NumberReader reader, long[] counts) {
    rows.numbers(reader, counts);
    for (int row = 0; row < rows.size(); row++) {
      if (counts[row] < 0 || PlainNumbers.scale(counts[row]) != 0) {
        rows.leave(row);
      }
      counts[row] = PlainNumbers.unscaled(counts[row]);
    }
  }

  private void checkStatuses(RawRows rows) {
    rows.texts(rows.width() - 1, flows.from, flows.to);
    for (int row = 0; row < rows.size(); row++) {
      if (!GatewayLog.mayBeStatus(rows.bytes(), flows.from[row], flows.to[row])) {
        rows.leave(row);
      }
    }
  }

  private void checkTotals(RawRows rows) {
    readCounts(rows, totals, statedTotals);
    boolean endsThere = rows.width() == FlowParser.TOTAL_INDEX + 1;
    for (int row = 0; row < rows.size(); row++) {
      if (!endsThere || statedTotals[row] != flows.first[row] + flows.second[row]) {
        rows.leave(row);
      }
    }
  }

  private void checkPhones(RawRows rows) {
    for (int row = 0; row < rows.size(); row++) {
      if (!Phones.isPlain(rows.bytes(), flows.from[row], flows.to[row])) {
        rows.leave(row);
      }
    }
  }
}
