package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Values as the objects that {@link RowFunction} lists. Constants are held so too. */
final class Boxing {
  private Boxing() {}

  static @Nullable Object get(Column.Type type, Vector values, int row) {
    if (values.isMissing(row)) {
      return null;
    }
    return switch (type) {
      case TEXT, CELLS -> ((Texts) values).get(row, new Bytes(0)).toString();
      case NUMBER -> ((Numbers) values).exact(row);
      case FLOAT -> ((Floats) values).values[row];
      case BOOLEAN -> ((Numbers) values).whole(row) != 0;
      case DATE -> LocalDate.ofEpochDay(((Numbers) values).whole(row));
      case TIMESTAMP -> StandardText.timestampOf(((Numbers) values).whole(row));
    };
  }

  static void set(Column.Type type, Vector values, int row, @Nullable Object value) {
    if (value == null) {
      values.setMissing(row);
      return;
    }
    switch (type) {
      case TEXT, CELLS -> {
        ((Texts) values).start(row).append((String) value);
        ((Texts) values).end(row);
      }
      case NUMBER -> Exact.set((Numbers) values, row, (BigDecimal) value);
      case FLOAT -> ((Floats) values).values[row] = (Double) value;
      case BOOLEAN -> ((Numbers) values).packed()[row] = Logic.of((Boolean) value);
      case DATE -> ((Numbers) values).setWhole(row, ((LocalDate) value).toEpochDay());
      case TIMESTAMP ->
          ((Numbers) values).setWhole(row, StandardText.microsOf((LocalDateTime) value));
    }
  }
}
