package io.mrspec.core.parts;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.expression.Expression;
import io.mrspec.core.expression.Item;
import io.mrspec.core.expression.JoinKey;
import io.mrspec.core.expression.Scope;
import io.mrspec.core.format.Names;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** A join's keys, and which columns of each input its result needs. */
final class JoinJob {
  /** Which rows are kept. */
  enum Kind {
    INNER,
    LEFT,
    FULL,
    SEMI,
    ANTI;

    /** Whether it gives pairs of rows, and not those of the first input alone. */
    boolean pairs() {
      return this != SEMI && this != ANTI;
    }

    boolean keepsUnmatched(int input) {
      return this == FULL || (input == 0 && (this == LEFT || this == ANTI));
    }
  }

  /** Ends the name of the second input's column, where the first has that name too. */
  static final String SECOND = "_2";

  final Kind kind;
  final Side first = new Side(0);
  final Side second = new Side(1);
  final Computation finishing = new Computation("result");
  final List<Column> written;

  /** The joined rows' columns that hold the key. Those that are not the user's are hidden. */
  final List<Column> keyColumns = new ArrayList<>();

  private final List<Item> columns;

  /** One input's part in it. */
  final class Side implements TableJob {
    final int index;
    final List<Column> key = new ArrayList<>();

    /** Its columns that the result needs, and the same as the joined rows name them. */
    final List<Column> carried = new ArrayList<>();

    final List<Column> targets = new ArrayList<>();
    private final Computation mapped = new Computation("mapped");
    private final Map<String, Column> byJoinedName = new HashMap<>();

    Side(int index) {
      this.index = index;
    }

    @Override
    public Computation mapped() {
      return mapped;
    }

    @Override
    public List<Column> result() {
      return columns.stream().map(Item::column).toList();
    }

    @Override
    public boolean givesColumns() {
      return index == 0 || kind.pairs();
    }

    Side other() {
      return index == 0 ? second : first;
    }

    JoinJob join() {
      return JoinJob.this;
    }

    /** Whether a condition on joined rows can be tried on its own rows instead. */
    private boolean decides(Expression condition) {
      return !condition.columns().isEmpty()
          && !kind.keepsUnmatched(1 - index)
          && condition.columns().stream()
              .allMatch(
                  column ->
                      byJoinedName.containsKey(column.name())
                          && byJoinedName.get(column.name()).name().equals(column.name()));
    }
  }

  JoinJob(List<TableInput> inputs) {
    JoinRows.Settings settings = inputs.get(0).options(JoinRows.Settings.class);
    kind = settings.kind();
    List<JoinKey> keys =
        TableJob.read(
            "on",
            () -> JoinKey.listOf(settings.on(), inputs.get(0).scope(), inputs.get(1).scope()));
    Scope scope = Scope.of(joinedColumns(inputs, keys), inputs.get(0).functions());
    columns = TableJob.read("columns", () -> scope.items(settings.columns()));
    for (Expression term :
        TableJob.where(scope.withAliases(columns), settings.where())
            .map(Expression::terms)
            .orElse(List.of())) {
      (first.decides(term) ? first.mapped : second.decides(term) ? second.mapped : finishing)
          .require(term);
    }
    written = finishing.columnsOf(columns);
    for (JoinKey key : keys) {
      first.key.add(Computation.standard(first.mapped.columnOf(key.left().castTo(key.type()))));
      second.key.add(Computation.standard(second.mapped.columnOf(key.right().castTo(key.type()))));
    }
    for (Column needed : finishing.inputs()) {
      if (keyColumns.stream().noneMatch(key -> key.name().equals(needed.name()))) {
        Side side = first.byJoinedName.containsKey(needed.name()) ? first : second;
        side.carried.add(
            side.mapped.columnOf(
                Expression.of(requireNonNull(side.byJoinedName.get(needed.name())))));
        side.targets.add(needed);
      }
    }
  }

  /** Where joined rows go, with the columns that their maker fills. */
  ResultBatch resultsOf(TaskInputOutputContext<?, ?, ?, ?> task) {
    return new ResultBatch(
        task,
        Stream.of(keyColumns, first.targets, second.targets).flatMap(List::stream).toList(),
        finishing,
        written);
  }

  /** The first input's, then the second's less its keys. It notes where each comes from. */
  private List<Column> joinedColumns(List<TableInput> inputs, List<JoinKey> keys) {
    Map<String, Column> joined = new LinkedHashMap<>();
    for (Column column : inputs.get(0).columns()) {
      joined.put(column.name(), column);
      first.byJoinedName.put(column.name(), column);
    }
    Set<String> dropped = new HashSet<>();
    for (JoinKey key : keys) {
      Optional<Column> own =
          key.left().asColumn().filter(column -> key.right().asColumn().isPresent());
      own.ifPresent(column -> dropped.add(key.right().asColumn().orElseThrow().name()));
      // A row of the second input alone has nothing but the key to fill such a column with.
      Column held =
          own.filter(column -> column.type() == key.type() || kind == Kind.FULL)
              .filter(
                  column ->
                      keyColumns.stream().noneMatch(each -> each.name().equals(column.name())))
              .map(column -> Column.of(column.name(), key.type()))
              .orElseGet(
                  () -> Computation.hidden("key" + keyColumns.size(), key.left(), key.type()));
      keyColumns.add(held);
      joined.replace(held.name(), held);
    }
    List<Column> seconds =
        inputs.get(1).columns().stream()
            .filter(column -> kind.pairs() && !dropped.contains(column.name()))
            .toList();
    Set<String> taken = new HashSet<>(Names.folded(inputs.get(0).columns()));
    Set<String> ownNames = Names.folded(seconds);
    for (Column column : seconds) {
      String name = column.name();
      while (taken.contains(Names.fold(name))
          || (!name.equals(column.name()) && ownNames.contains(Names.fold(name)))) {
        name += SECOND;
      }
      taken.add(Names.fold(name));
      joined.put(name, column.named(name));
      second.byJoinedName.put(name, column);
    }
    return List.copyOf(joined.values());
  }
}
