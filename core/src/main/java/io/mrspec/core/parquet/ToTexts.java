package io.mrspec.core.parquet;

import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.parquet.ColumnCursor.Faults;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import java.util.HexFormat;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** The conversions of texts, and of the types that we have only as text. */
final class ToTexts {
  private ToTexts() {}

  static Conversion of(PrimitiveType field) {
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    if (meaning instanceof UUIDLogicalTypeAnnotation
        || meaning instanceof IntervalLogicalTypeAnnotation) {
      return new Printed(
          (stored, index, out) -> {
            int length = stored.to[index] - stored.from[index];
            Binary value = Binary.fromReusedByteArray(stored.bytes, stored.from[index], length);
            out.append(field.stringifier().stringify(value));
          });
    }
    return new AsStored(meaning instanceof StringLogicalTypeAnnotation);
  }

  static Conversion timesOfDay(TimeUnit unit) {
    return new Printed(
        (stored, index, out) ->
            StandardText.printTime(ToTimes.micros(stored.words[index], unit), out));
  }

  private interface Printer {
    void print(Stored stored, int index, Bytes out);
  }

  private record Printed(Printer printer) implements Conversion {
    @Override
    public Column.Type type() {
      return Column.Type.TEXT;
    }

    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      Texts texts = (Texts) values;
      for (int index = 0; index < count; index++) {
        printer.print(stored, index, texts.start(rows[index]));
        texts.end(rows[index]);
      }
    }
  }

  /** Older writers do not mark their strings, so any bytes that are UTF-8 are taken as they are. */
  private record AsStored(boolean isString) implements Conversion {
    @Override
    public Column.Type type() {
      return Column.Type.TEXT;
    }

    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      Texts texts = (Texts) values;
      if (stored.arePlainTexts || stored.checkTexts(count)) {
        texts.lieIn(stored.bytes);
        for (int index = 0; index < count; index++) {
          texts.from[rows[index]] = stored.from[index];
          texts.to[rows[index]] = stored.to[index];
        }
        return;
      }
      for (int index = 0; index < count; index++) {
        Bytes out = texts.start(rows[index]);
        if (stored.isUtf8(index)) {
          out.append(stored.bytes, stored.from[index], stored.to[index]);
        } else {
          escape(stored, index, out);
          if (isString) {
            faults.add(rows[index], "is not valid UTF-8");
          }
        }
        texts.end(rows[index]);
      }
    }

    /** As DuckDB prints a blob. */
    private static void escape(Stored stored, int index, Bytes out) {
      for (int at = stored.from[index]; at < stored.to[index]; at++) {
        byte next = stored.bytes[at];
        if (next >= ' ' && next <= '~' && next != '\\' && next != '\'' && next != '"') {
          out.append(next);
        } else {
          out.append("\\x" + HexFormat.of().withUpperCase().toHexDigits(next));
        }
      }
    }
  }
}
