package io.mrspec.core.parts;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.expression.Item;
import io.mrspec.core.expression.Scope;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A sort's key: the columns of {@code per} as its group, then those of {@code order}, then the
 * rest.
 */
final class SortJob implements TableJob {
  private final Computation mapped = new Computation("mapped");
  private final List<Item> columns;
  private final List<Item> key = new ArrayList<>();
  private final int groupSize;

  SortJob(TableInput input) {
    SortRows.Settings settings = input.options(SortRows.Settings.class);
    columns = TableJob.read("columns", () -> input.scope().items(settings.columns()));
    Scope scope = input.scope().withAliases(columns);
    TableJob.where(scope, settings.where()).ifPresent(mapped::require);
    settings.per().ifPresent(text -> addToKey(TableJob.read("per", () -> scope.order(text))));
    groupSize = key.size();
    if (key.stream().anyMatch(Item::isDescending)) {
      throw new IllegalArgumentException(
          "option 'per': groups come in rising order; 'desc' belongs in 'order'");
    }
    settings.order().ifPresent(text -> addToKey(TableJob.read("order", () -> scope.order(text))));
    Set<String> names = key.stream().map(Item::name).collect(Collectors.toSet());
    columns.stream().filter(item -> !names.contains(item.name())).forEach(key::add);
    mapped.columnsOf(key);
  }

  @Override
  public Computation mapped() {
    return mapped;
  }

  @Override
  public List<Column> result() {
    Map<String, Column> byName = new HashMap<>();
    shuffled().forEach(column -> byName.put(column.name(), column));
    return columns.stream().map(item -> requireNonNull(byName.get(item.name()))).toList();
  }

  @Override
  public List<Column> shuffled() {
    return IntStream.range(0, key.size())
        .mapToObj(
            index ->
                index < groupSize
                    ? Computation.standard(key.get(index).column())
                    : key.get(index).column())
        .toList();
  }

  /** Of the columns of a map task's batch. */
  Schema mappedSchema() {
    return schemaOf(mapped.columnsOf(key));
  }

  /** The same under the user's names. */
  Schema schema() {
    return schemaOf(shuffled());
  }

  private Schema schemaOf(List<Column> cells) {
    return Schema.ordered(cells, groupSize, index -> key.get(index).isDescending());
  }

  /** An item takes the name of the result's column that it is, and else none of the result's. */
  private void addToKey(List<Item> items) {
    for (Item item : items) {
      if (key.stream().noneMatch(each -> each.expression().equals(item.expression()))) {
        String name =
            columns.stream()
                .filter(column -> column.expression().equals(item.expression()))
                .map(Item::name)
                .findFirst()
                .orElseGet(() -> unused(item.name()));
        key.add(new Item(name, item.expression(), item.isDescending()));
      }
    }
  }

  private String unused(String name) {
    boolean isUsed =
        Stream.concat(columns.stream(), key.stream()).anyMatch(item -> item.name().equals(name));
    return isUsed ? unused(name + "_2") : name;
  }
}
