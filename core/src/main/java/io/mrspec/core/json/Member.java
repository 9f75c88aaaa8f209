package io.mrspec.core.json;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place at which records have a value: a path of names, and of arrays' items. */
final class Member {
  static final int UNWANTED = -1;

  /** The slot of a field that must not be passed over, and that no column takes. */
  static final int UNKNOWN = -2;

  private static final int UNSETTLED = -3;

  /** Names may be data, so no more are remembered. */
  private static final int MOST_KEPT = 50_000;

  /**
   * The column's name, such as {@code user.id}. The record itself and what is in arrays have none.
   */
  final @Nullable String name;

  /** What has followed its value, if that was no object or array. */
  Shapes.Step[] steps = {};

  int slot = UNSETTLED;

  private final Member root;
  private final boolean isInArray;
  private final Map<String, Member> fields = new HashMap<>();
  private @Nullable Member items;
  private int keptCount;

  /** The record itself. */
  Member() {
    root = this;
    name = null;
    isInArray = false;
  }

  private Member(Member root, @Nullable String name) {
    this.root = root;
    this.name = name;
    this.isInArray = name == null;
  }

  boolean isSettled() {
    return slot != UNSETTLED;
  }

  Member field(String key) {
    Member field = fields.get(key);
    if (field == null) {
      field = new Member(root, isInArray ? null : name == null ? key : name + "." + key);
      if (root.keptCount < MOST_KEPT) {
        root.keptCount++;
        fields.put(key, field);
      }
    }
    return field;
  }

  Member items() {
    items = items == null ? new Member(root, null) : items;
    return items;
  }
}
