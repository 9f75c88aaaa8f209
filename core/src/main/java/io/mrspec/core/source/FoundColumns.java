package io.mrspec.core.source;

import io.mrspec.core.format.CellStyle;
import io.mrspec.core.format.Evidence;
import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.format.Names;
import io.mrspec.core.row.Column;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the sampled files have shown. Names that differ in letter case are one column. */
final class FoundColumns implements FileFormat.Findings {
  /** One column. */
  static final class Found {
    final String name;
    final Evidence evidence;
    private @Nullable Column declared;
    private boolean hasCells;

    private Found(String name, Evidence evidence) {
      this.name = name;
      this.evidence = evidence;
    }

    /** Whether nothing has shown its type. */
    boolean isUnseen() {
      return declared == null && evidence.valueCount() == 0;
    }

    Column column() {
      if (declared == null) {
        return Column.of(name, evidence.type()).asRead();
      }
      return evidence.valueCount() == 0
          ? declared.named(name)
          : Column.of(name, wider(declared.type(), evidence.type()));
    }

    CellStyle style() {
      return evidence.style(hasCells ? CellStyle.Basis.INFERRED : CellStyle.Basis.GIVEN);
    }
  }

  private final InputOptions options;
  private final Map<String, Found> byFoldedName = new LinkedHashMap<>();
  private final Map<String, Found> byName = new HashMap<>();

  FoundColumns(InputOptions options) {
    this.options = options;
  }

  @Override
  public void declare(Column column) {
    Found found = found(column.name());
    Column before = found.declared;
    found.declared =
        before == null || before.type() == column.type()
            ? column
            : Column.of(column.name(), wider(before.type(), column.type()));
  }

  @Override
  public Cells column(String name) {
    Found found = found(name);
    found.hasCells = true;
    return found.evidence;
  }

  Collection<Found> all() {
    return byFoldedName.values();
  }

  /** About how many records have been sampled. */
  int recordCount() {
    return all().stream().mapToInt(found -> found.evidence.cellCount()).max().orElse(0);
  }

  /** Whether there are columns, and the files state all their types. */
  boolean areDeclared() {
    return !all().isEmpty() && all().stream().noneMatch(found -> found.hasCells);
  }

  /** A JSON field that is null where it is no object is not a column beside its own fields. */
  void dropNullObjects() {
    TreeSet<String> names = new TreeSet<>(byFoldedName.keySet());
    byFoldedName
        .entrySet()
        .removeIf(
            each -> {
              String next = names.ceiling(each.getKey() + ".");
              return each.getValue().isUnseen()
                  && each.getValue().evidence.cellCount() == 0
                  && next != null
                  && next.startsWith(each.getKey() + ".");
            });
  }

  private Found found(String name) {
    return byName.computeIfAbsent(
        name,
        unused ->
            byFoldedName.computeIfAbsent(
                Names.fold(name), folded -> new Found(name, new Evidence(options))));
  }

  /** The type that holds the values of both. */
  private static Column.Type wider(Column.Type one, Column.Type other) {
    if (one == other) {
      return one;
    }
    Column.Type first = one.compareTo(other) < 0 ? one : other;
    Column.Type second = one.compareTo(other) < 0 ? other : one;
    boolean widens =
        (first == Column.Type.NUMBER && second == Column.Type.FLOAT)
            || (first == Column.Type.DATE && second == Column.Type.TIMESTAMP);
    return widens ? second : Column.Type.TEXT;
  }
}
