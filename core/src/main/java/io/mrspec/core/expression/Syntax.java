package io.mrspec.core.expression;

import java.util.List;

/**
 * An expression as it was written, before its names have a meaning.
 *
 * @param name of the operator or the function, in lower case
 * @param place the token of a leaf, or the first that names anything
 */
record Syntax(Kind kind, String name, List<Syntax> arguments, Token place, int depth) {
  enum Kind {
    LEAF,
    OPERATOR,
    FUNCTION,
    /** A function with {@code distinct} before its argument. */
    DISTINCT_FUNCTION
  }

  static Syntax leaf(Token token) {
    return new Syntax(Kind.LEAF, "", List.of(), token, 0);
  }

  static Syntax operator(String name, Syntax... arguments) {
    return operator(name, List.of(arguments));
  }

  static Syntax operator(String name, List<Syntax> arguments) {
    return call(Kind.OPERATOR, name, arguments, arguments.get(0).place());
  }

  static Syntax call(Kind kind, String name, List<Syntax> arguments, Token place) {
    int depth = 1;
    for (Syntax argument : arguments) {
      depth = Math.max(depth, argument.depth() + 1);
    }
    if (depth > Expression.MOST_DEPTH) {
      throw Expression.tooDeep().at(place);
    }
    return new Syntax(kind, name, arguments, place, depth);
  }

  /** The conditions that {@code and} joins in it, or else itself. */
  List<Syntax> terms() {
    return isOperator("and")
        ? arguments.stream().flatMap(each -> each.terms().stream()).toList()
        : List.of(this);
  }

  boolean isOperator(String operator) {
    return kind == Kind.OPERATOR && name.equals(operator);
  }

  boolean isLeaf(Token.Kind tokenKind) {
    return kind == Kind.LEAF && place.kind() == tokenKind;
  }
}
