package io.mrspec.core.expression;

import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.text.Shown;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A typed expression. Two are equal if they are built alike, however they were spelt. */
public final class Expression {
  /** Trees are walked by recursion. */
  static final int MOST_DEPTH = 1000;

  /** Each part takes an array, and an alias counts wherever it is used. */
  private static final int MOST_PARTS = 50_000;

  private final Column.Type type;
  private final @Nullable Operation operation;
  private final List<Expression> arguments;
  private final @Nullable Column column;
  private final @Nullable Object constant;
  private final boolean isUntyped;
  private final int hash;
  private final int depth;
  private final int parts;

  private Expression(
      Column.Type type,
      @Nullable Operation operation,
      List<Expression> arguments,
      @Nullable Column column,
      @Nullable Object constant,
      boolean isUntyped) {
    this.type = type;
    this.operation = operation;
    this.arguments = List.copyOf(arguments);
    this.column = column;
    this.constant = constant;
    this.isUntyped = isUntyped;
    this.hash = Objects.hash(type, label(), arguments, constant);
    int deepest = 0;
    long below = 0;
    for (Expression argument : arguments) {
      deepest = Math.max(deepest, argument.depth + 1);
      below += operation == Comparison.IN && argument.isConstant() ? 0 : argument.parts;
    }
    if (deepest > MOST_DEPTH) {
      throw tooDeep();
    }
    if (below >= MOST_PARTS) {
      throw new ExpressionException(
          "this is past the limit of 50,000 columns, values and operators; use 'in', a join or two jobs");
    }
    this.depth = deepest;
    this.parts = (int) below + 1;
  }

  public static Expression of(Column column) {
    return new Expression(column.type(), null, List.of(), column, null, false);
  }

  /** The value is as {@link Boxing} has it. */
  static Expression constant(Column.Type type, @Nullable Object value) {
    return new Expression(type, null, List.of(), null, value, false);
  }

  /** A text in quotes, or null: it takes the type that its place asks for. */
  static Expression untyped(@Nullable String text) {
    return new Expression(Column.Type.TEXT, null, List.of(), null, text, true);
  }

  /** Of arguments that have the types which the operation takes. Constants are folded. */
  static Expression call(Operation operation, Column.Type type, List<Expression> arguments) {
    return Evaluation.checked(new Expression(type, operation, arguments, null, null, false));
  }

  static ExpressionException tooDeep() {
    return new ExpressionException(
        "this is past the limit of 1,000 operators in a row; group them with brackets");
  }

  public Column.Type type() {
    return type;
  }

  /** The columns that it reads, each once. */
  public List<Column> columns() {
    Map<String, Column> found = new LinkedHashMap<>();
    addColumns(found);
    return List.copyOf(found.values());
  }

  /** The column, if it is nothing more. */
  public Optional<Column> asColumn() {
    return Optional.ofNullable(column);
  }

  /** As {@code cast} does it: a row whose value does not convert fails. */
  public Expression castTo(Column.Type other) {
    return Cast.to(other).of(this);
  }

  /** The conditions that {@code and} joins in it, or else itself. */
  public List<Expression> terms() {
    if (operation != Logic.AND) {
      return List.of(this);
    }
    List<Expression> terms = new ArrayList<>();
    for (Expression argument : arguments) {
      terms.addAll(argument.terms());
    }
    return terms;
  }

  /** Sets a column of its type, which it does not read. The batch's owner clears that column. */
  public Step filling(Batch batch, Column target, Step.Failures failures) {
    if (target.type() != type) {
      throw new IllegalArgumentException(this + " can't fill " + target);
    }
    return new Evaluation(batch::vectorOf, batch.capacity() + 1, failures)
        .filling(this, batch.vectorOf(target));
  }

  /** Keeps the rows for which this condition is true. */
  public Step filtering(Batch batch, Step.Failures failures) {
    return new Evaluation(batch::vectorOf, batch.capacity() + 1, failures).filtering(terms());
  }

  boolean isLeaf() {
    return operation == null;
  }

  boolean isConstant() {
    return operation == null && column == null;
  }

  boolean isUntyped() {
    return isUntyped;
  }

  @Nullable Object value() {
    return constant;
  }

  Operation operation() {
    return Objects.requireNonNull(operation);
  }

  List<Expression> arguments() {
    return arguments;
  }

  /** The start of its text, for a message. */
  String brief() {
    return Shown.line(Shown.start(toString(), 80));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Expression that
        && hash == that.hash
        && type == that.type
        && isLeaf() == that.isLeaf()
        && Objects.equals(label(), that.label())
        && Objects.equals(constant, that.constant)
        && arguments.equals(that.arguments);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** As SQL, with the casts that typing added. */
  @Override
  public String toString() {
    return SqlText.of(this);
  }

  private @Nullable String label() {
    return operation != null ? operation.sql() : column != null ? column.name() : null;
  }

  private void addColumns(Map<String, Column> found) {
    if (column != null) {
      found.putIfAbsent(column.name(), column);
    }
    for (Expression argument : arguments) {
      argument.addColumns(found);
    }
  }
}
