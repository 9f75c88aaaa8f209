package io.mrspec.core.parquet;

import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Column;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Turns what a field of one Parquet type stores into values of one of our types. */
interface Conversion {
  Column.Type type();

  /** Puts each of the first {@code count} stored values in its row of a cleared vector. */
  void convert(Stored stored, int count, int[] rows, Vector values, ColumnCursor.Faults faults);

  static Conversion of(PrimitiveType field) {
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    PrimitiveTypeName physical = field.getPrimitiveTypeName();
    boolean isWord = physical == PrimitiveTypeName.INT32 || physical == PrimitiveTypeName.INT64;
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return isWord
          ? new ToNumbers.Signed(Column.Type.NUMBER, decimal.getScale())
          : new ToNumbers.BigEndian(decimal.getScale());
    }
    if (meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
      return new ToNumbers.Unsigned(physical == PrimitiveTypeName.INT64 ? -1 : 0xFFFFFFFFL);
    }
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return new ToTimes.Days();
    }
    if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
      return new ToTimes.Instants(timestamp.getUnit());
    }
    if (meaning instanceof Float16LogicalTypeAnnotation) {
      return ToFloats.HALF;
    }
    return switch (physical) {
      case BOOLEAN -> new ToNumbers.Signed(Column.Type.BOOLEAN, 0);
      case INT32, INT64 ->
          meaning instanceof TimeLogicalTypeAnnotation time
              ? ToTexts.timesOfDay(time.getUnit())
              : new ToNumbers.Signed(Column.Type.NUMBER, 0);
      case FLOAT -> ToFloats.SINGLE;
      case DOUBLE -> ToFloats.DOUBLE;
      case INT96 -> new ToTimes.Int96();
      case BINARY, FIXED_LEN_BYTE_ARRAY -> ToTexts.of(field);
    };
  }
}
