package io.mrspec.core.expression;

import io.mrspec.core.format.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Items by name, in any letter case. The very spelling settles which of two is meant. */
final class ItemNames {
  private final Map<String, Item> exact = new LinkedHashMap<>();
  private final Map<String, List<Item>> folded = new HashMap<>();

  ItemNames(List<Item> items) {
    items.forEach(this::add);
  }

  void add(Item item) {
    if (exact.putIfAbsent(item.name(), item) == null) {
      folded.computeIfAbsent(Names.fold(item.name()), name -> new ArrayList<>()).add(item);
    }
  }

  /** Adds one to a result, whose names must differ. Those of the input may do so in case alone. */
  void addNew(Item item, Token place) {
    boolean isInputs =
        item.expression()
            .asColumn()
            .filter(column -> column.name().equals(item.name()))
            .isPresent();
    if (exact.containsKey(item.name()) || (!isInputs && has(item.name()))) {
      throw place.mistake(
          "two columns would be called '"
              + item.name()
              + "'; rename one with 'as', or leave it out with * exclude ("
              + SqlText.name(item.name())
              + ")");
    }
    add(item);
  }

  Optional<Item> find(String name) {
    List<Item> alike = folded.getOrDefault(Names.fold(name), List.of());
    if (alike.size() > 1 && !exact.containsKey(name)) {
      throw new ExpressionException(
          "'"
              + name
              + "' could be '"
              + alike.get(0).name()
              + "' or '"
              + alike.get(1).name()
              + "'; spell it as one of them");
    }
    return alike.isEmpty() ? Optional.empty() : Optional.of(exact.getOrDefault(name, alike.get(0)));
  }

  boolean has(String name) {
    return folded.containsKey(Names.fold(name));
  }

  List<Item> items() {
    return List.copyOf(exact.values());
  }
}
