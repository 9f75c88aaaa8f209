package io.mrspec.core.parquet;

import io.mrspec.core.format.JsonPrinter;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import java.util.IdentityHashMap;
import java.util.function.IntConsumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Prints lists as JSON arrays, and maps and structs as objects. */
final class NestedJson {
  private static final int[] FIRST_ROW = {0};

  private final IdentityHashMap<Type, Leaf> leaves = new IdentityHashMap<>();
  private final Bytes key = new Bytes();
  private Bytes out = new Bytes();
  private ColumnCursor.Faults faults = (row, reason) -> {};

  private record Leaf(Stored stored, Conversion conversion, Vector value, JsonPrinter printer) {
    static Leaf of(Type type) {
      Conversion conversion = Conversion.of(type.asPrimitiveType());
      Vector value = conversion.type().newVector(1);
      JsonPrinter printer = new JsonPrinter(Column.of("", conversion.type()), value);
      return new Leaf(new Stored(type.asPrimitiveType(), 1), conversion, value, printer);
    }
  }

  static boolean isList(@Nullable LogicalTypeAnnotation meaning) {
    return meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation;
  }

  static boolean isMap(@Nullable LogicalTypeAnnotation meaning) {
    return meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
        || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
  }

  /** Appends a group's first field. */
  void print(Group holder, Bytes text, ColumnCursor.Faults heard) {
    out = text;
    faults = heard;
    printField(holder, 0);
  }

  private void printField(Group holder, int field) {
    int count = holder.getFieldRepetitionCount(field);
    if (holder.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
      printEach('[', count, index -> printValue(holder, field, index), ']');
    } else if (count == 0) {
      out.append("null");
    } else {
      printValue(holder, field, 0);
    }
  }

  private void printValue(Group holder, int field, int index) {
    if (holder.getType().getType(field).isPrimitive()) {
      printLeaf(holder, field, index);
      return;
    }
    Group group = holder.getGroup(field, index);
    GroupType type = group.getType();
    int count = group.getFieldRepetitionCount(0);
    if (isMap(type.getLogicalTypeAnnotation())) {
      printEach('{', count, entry -> printEntry(group.getGroup(0, entry)), '}');
    } else if (!isList(type.getLogicalTypeAnnotation())) {
      printEach('{', type.getFieldCount(), member -> printMember(group, member), '}');
    } else if (wrapsElements(type)) {
      printEach('[', count, element -> printField(group.getGroup(0, element), 0), ']');
    } else {
      printField(group, 0);
    }
  }

  /** In older lists the repeated field is the element itself. The format says how to tell. */
  private static boolean wrapsElements(GroupType list) {
    Type repeated = list.getType(0);
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && !repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
        && !repeated.getName().equals("array")
        && !repeated.getName().equals(list.getName() + "_tuple");
  }

  private void printMember(Group struct, int field) {
    JsonPrinter.printString(key.clear().append(struct.getType().getFieldName(field)), out);
    out.append(':');
    printField(struct, field);
  }

  private void printEntry(Group entry) {
    int start = out.to();
    printField(entry, 0);
    if (out.byteAt(start) != '"') {
      key.clear().append(out.array(), start, out.to());
      out.setLength(start);
      JsonPrinter.printString(key, out);
    }
    out.append(':');
    if (entry.getType().getFieldCount() > 1) {
      printField(entry, 1);
    } else {
      out.append("null");
    }
  }

  private void printEach(char opening, int count, IntConsumer item, char closing) {
    out.append(opening);
    for (int index = 0; index < count; index++) {
      if (index > 0) {
        out.append(',');
      }
      item.accept(index);
    }
    out.append(closing);
  }

  private void printLeaf(Group holder, int field, int index) {
    PrimitiveType type = holder.getType().getType(field).asPrimitiveType();
    Leaf leaf = leaves.computeIfAbsent(type, Leaf::of);
    long[] words = leaf.stored.words;
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> words[0] = holder.getBoolean(field, index) ? 1 : 0;
      case INT32 -> words[0] = holder.getInteger(field, index);
      case INT64 -> words[0] = holder.getLong(field, index);
      case FLOAT -> words[0] = Float.floatToRawIntBits(holder.getFloat(field, index));
      case DOUBLE -> words[0] = Double.doubleToRawLongBits(holder.getDouble(field, index));
      case INT96 -> leaf.stored.set(holder.getInt96(field, index));
      case BINARY, FIXED_LEN_BYTE_ARRAY -> leaf.stored.set(holder.getBinary(field, index));
    }
    leaf.value.clear(1);
    leaf.conversion.convert(leaf.stored, 1, FIRST_ROW, leaf.value, faults);
    leaf.printer.print(0, out);
  }
}
