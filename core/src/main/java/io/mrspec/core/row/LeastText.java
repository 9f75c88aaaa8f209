package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.ValueList;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;

/** The first text, or with a sign of -1 the last. */
final class LeastText implements ListSummary {
  record Kind(int sign) implements AggregateKind {
    @Override
    public ColumnAggregate start(Column input, long budget) {
      return new ListAggregate(new LeastText(sign), budget);
    }
  }

  private final int sign;
  private final ValueList values = new ValueList();
  private final Bytes held = new Bytes();
  private final Bytes text = new Bytes(0);
  private boolean hasValue;

  private LeastText(int sign) {
    this.sign = sign;
  }

  @Override
  public void add(Bytes list) {
    byte[] bytes = values.start(list);
    for (int count; (count = values.next()) > 0; ) {
      for (int index = 0; index < count; index++) {
        text.view(bytes, values.from[index], values.to[index]);
        if (!hasValue || sign * text.compare(held) < 0) {
          held.clear().append(text);
          hasValue = true;
        }
      }
    }
  }

  @Override
  public void finish(Vector result, int row) {
    if (hasValue) {
      ((Texts) result).start(row).append(held);
      ((Texts) result).end(row);
    }
    hasValue = false;
  }

  @Override
  public void shorten(Bytes list, Bytes out) {
    add(list);
    if (hasValue) {
      ValueList.append(held.array(), 0, held.length(), out);
    }
    hasValue = false;
  }
}
