package io.mrspec.core.parquet;

import io.mrspec.core.format.Names;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * One of a file's columns. A struct gives one for each of its fields, such as {@code user.id}; a
 * list or a map is one column of JSON.
 *
 * @param path the structs that lead to it, and last itself
 * @param firstLeaf its place among the columns that Parquet stores
 */
record FileField(Column column, List<Type> path, int firstLeaf) {
  /** In the file's order, by their {@linkplain Names#fold folded} names. */
  static Map<String, FileField> allOf(MessageType schema) {
    List<List<Type>> paths = new ArrayList<>();
    addPaths(schema, List.of(), paths);
    List<String> names =
        Names.unique(
            paths.stream()
                .map(path -> String.join(".", path.stream().map(Type::getName).toList()))
                .toList());
    Map<String, FileField> fields = new LinkedHashMap<>();
    int leaf = 0;
    for (List<Type> path : paths) {
      String name = names.get(fields.size());
      Type type = path.get(path.size() - 1);
      Column.Type ours =
          isFlat(type) ? Conversion.of(type.asPrimitiveType()).type() : Column.Type.TEXT;
      fields.put(Names.fold(name), new FileField(Column.of(name, ours), path, leaf));
      leaf += type.isPrimitive() ? 1 : new MessageType("row", type).getPaths().size();
    }
    return fields;
  }

  Type type() {
    return path.get(path.size() - 1);
  }

  boolean isFlat() {
    return isFlat(type());
  }

  /** Whether its writer saw no value in it, and so gave it no type. */
  boolean hasNoType() {
    return type().getLogicalTypeAnnotation() instanceof UnknownLogicalTypeAnnotation;
  }

  ColumnCursor open(PageSource source) {
    // The file's schema, with nothing in it but this field.
    Type top = type();
    for (int depth = path.size() - 2; depth >= 0; depth--) {
      top = path.get(depth).asGroupType().withNewFields(top);
    }
    MessageType alone = new MessageType("row", top);
    List<ColumnDescriptor> leaves = alone.getColumns();
    return isFlat()
        ? new FlatCursor(source, firstLeaf, leaves.get(0))
        : new NestedCursor(source, this, alone);
  }

  private static void addPaths(GroupType struct, List<Type> above, List<List<Type>> paths) {
    for (Type type : struct.getFields()) {
      List<Type> path = new ArrayList<>(above);
      path.add(type);
      if (isStruct(type)) {
        addPaths(type.asGroupType(), path, paths);
      } else {
        paths.add(path);
      }
    }
  }

  private static boolean isFlat(Type type) {
    return type.isPrimitive() && !type.isRepetition(Type.Repetition.REPEATED);
  }

  private static boolean isStruct(Type type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return !type.isPrimitive()
        && !type.isRepetition(Type.Repetition.REPEATED)
        && !NestedJson.isList(meaning)
        && !NestedJson.isMap(meaning);
  }
}
