package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A name and a type. Columns of one name are one column. {@link Aggregates} makes more. */
public final class Column {
  /** What a column holds. */
  public enum Type {
    TEXT,
    /** An exact number. */
    NUMBER,
    FLOAT,
    BOOLEAN,
    DATE,
    /** A time in UTC, to the microsecond. */
    TIMESTAMP,
    /** Any number of cells. It must be the last column of the group, the key or the values. */
    CELLS;

    /** For formats and expressions. Booleans, dates and timestamps lie in whole numbers. */
    public Vector newVector(int capacity) {
      return switch (this) {
        case TEXT, CELLS -> new Texts(capacity);
        case FLOAT -> new Floats(capacity);
        case NUMBER, BOOLEAN, DATE, TIMESTAMP -> new Numbers(capacity);
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How the column sums up the rows of a group. With no input, it takes every row. */
  record Summary(AggregateKind aggregate, @Nullable Column input) {
    boolean isSameAs(@Nullable Summary other) {
      return other != null
          && aggregate.equals(other.aggregate)
          && String.valueOf(input).equals(String.valueOf(other.input));
    }
  }

  private final String name;
  private final Type type;
  private final @Nullable Summary summary;
  private final boolean isAsRead;
  private final boolean isUntyped;

  Column(String name, Type type, @Nullable Summary summary) {
    this(name, type, summary, false, false);
  }

  private Column(
      String name, Type type, @Nullable Summary summary, boolean isAsRead, boolean isUntyped) {
    this.isAsRead = isAsRead;
    this.isUntyped = isUntyped;
    this.name = name;
    this.type = type;
    this.summary = summary;
  }

  public static Column of(String name, Type type) {
    return new Column(name, type, null);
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

  public static Column timestamp(String name) {
    return new Column(name, Type.TIMESTAMP, null);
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

  /** The same column under another name. */
  public Column named(String other) {
    return new Column(other, type, summary, isAsRead, isUntyped);
  }

  /** The same column, whose numbers keep the trailing zeros with which they were read. */
  public Column asRead() {
    return new Column(name, type, summary, type == Type.NUMBER, isUntyped);
  }

  public boolean isAsRead() {
    return isAsRead;
  }

  /** A column that is text only because no value has shown its type. A job may give it another. */
  public static Column untyped(String name) {
    return new Column(name, Type.TEXT, null, false, true);
  }

  public boolean isUntyped() {
    return isUntyped;
  }

  @Nullable Summary summary() {
    return summary;
  }

  @Override
  public String toString() {
    return name + " (" + type + ")";
  }
}
