package io.mrspec.core.row;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A name and a type. Columns of one name are one column. {@link Aggregates} makes more. */
public final class Column {
  /** What a column holds. */
  public enum Type {
    /** Text, which is missing if it is empty. */
    TEXT,
    /** An exact number. */
    NUMBER,
    DATE,
    /** Any number of cells. It must be the last column of the group, the key or the values. */
    CELLS;

    boolean liesInTexts() {
      return this == TEXT || this == CELLS;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How the column sums up the rows of a group. With no input, it takes every row. */
  record Summary(Aggregate aggregate, @Nullable Column input) {}

  private final String name;
  private final Type type;
  private final @Nullable Summary summary;

  Column(String name, Type type, @Nullable Summary summary) {
    this.name = name;
    this.type = type;
    this.summary = summary;
  }

  public static Column text(String name) {
    return new Column(name, Type.TEXT, null);
  }

  public static Column number(String name) {
    return new Column(name, Type.NUMBER, null);
  }

  public static Column date(String name) {
    return new Column(name, Type.DATE, null);
  }

  public static Column cells(String name) {
    return new Column(name, Type.CELLS, null);
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  @Nullable Summary summary() {
    return summary;
  }

  @Override
  public String toString() {
    return name + " (" + type + ")";
  }
}
