package io.mrspec.core.expression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;

/** Turns JSqlParser's tree into {@link Syntax}. Here an {@code Expression} is the library's. */
@SuppressWarnings("SameNameButDifferent")
final class LibraryTree {
  private static final Set<String> SUMS = Set.of("+", "-", "||");

  private final List<Token> tokens;
  private final BitSet used = new BitSet();

  LibraryTree(List<Token> tokens) {
    this.tokens = tokens;
  }

  /** The library knows more of SQL than this class does, and no part of that may be dropped. */
  Syntax convertWhole(Expression tree) {
    Syntax syntax = convert(tree);
    for (int index = 0; index < tokens.size(); index++) {
      if (tokens.get(index).isOperand() && !used.get(index)) {
        throw tokens.get(index).mistake("'" + tokens.get(index).typed() + "' can't stand here");
      }
    }
    return syntax;
  }

  private Syntax convert(Expression tree) {
    if (tree instanceof Column column) {
      return leaf(column.getColumnName());
    } else if (tree instanceof StringValue escape) {
      return leaf(escape.getValue());
    } else if (tree instanceof ExpressionList<?> list && list.size() == 1) {
      return convert(list.get(0));
    } else if (tree instanceof Function function) {
      List<? extends Expression> arguments = function.getParameters();
      return call(
          function.getName(), function.isDistinct(), arguments == null ? List.of() : arguments);
    } else if (tree instanceof AnalyticExpression call
        && call.getFilterExpression() != null
        && call.getOffset() == null) {
      List<Expression> argument =
          call.getExpression() == null ? List.of() : List.of(call.getExpression());
      Syntax aggregate = call(call.getName(), call.isDistinct(), argument);
      return Syntax.operator("filter", aggregate, convert(call.getFilterExpression()));
    } else if (tree instanceof CaseExpression choice) {
      return choice(choice);
    } else if (tree instanceof CastExpression cast) {
      return Syntax.operator(
          "::", convert(cast.getLeftExpression()), leaf(cast.getColDataType().getDataType()));
    } else if (tree instanceof SignedExpression signed) {
      return Syntax.operator(String.valueOf(signed.getSign()), convert(signed.getExpression()));
    }
    return condition(tree);
  }

  private Syntax condition(Expression tree) {
    if (tree instanceof NotExpression not) {
      return operator("not", false, not.getExpression());
    } else if (tree instanceof IsNullExpression test) {
      return operator("is null", test.isNot(), test.getLeftExpression());
    } else if (tree instanceof IsBooleanExpression test) {
      return operator("is " + test.isTrue(), test.isNot(), test.getLeftExpression());
    } else if (tree instanceof IsDistinctExpression test) {
      return operator(
          "is distinct from", test.isNot(), test.getLeftExpression(), test.getRightExpression());
    } else if (tree instanceof Between test
        && !(test.getBetweenExpressionStart() instanceof ComparisonOperator)
        && !(test.getBetweenExpressionEnd() instanceof ComparisonOperator)) {
      return operator(
          "between",
          test.isNot(),
          test.getLeftExpression(),
          test.getBetweenExpressionStart(),
          test.getBetweenExpressionEnd());
    } else if (tree instanceof InExpression test
        && test.getRightExpression() instanceof ExpressionList<?> list) {
      List<Expression> all = new ArrayList<>(list);
      all.add(0, test.getLeftExpression());
      return operator("in", test.isNot(), all.toArray(Expression[]::new));
    } else if (tree instanceof LikeExpression like) {
      String name = like.getLikeKeyWord().name().toLowerCase(Locale.ROOT);
      return like.getEscape() == null
          ? operator(name, like.isNot(), like.getLeftExpression(), like.getRightExpression())
          : operator(
              name,
              like.isNot(),
              like.getLeftExpression(),
              like.getRightExpression(),
              like.getEscape());
    } else if (tree instanceof BinaryExpression binary) {
      return binary(binary);
    }
    throw unknownForm();
  }

  private Syntax binary(BinaryExpression tree) {
    String name = nameOf(tree);
    boolean isSum = SUMS.contains(name);
    if (!isSum && !name.equals("and") && !name.equals("or")) {
      return operator(name, false, tree.getLeftExpression(), tree.getRightExpression());
    }
    // A chain is made flat. And the library ranks || with +, where SQL ranks it below.
    Deque<BinaryExpression> links = new ArrayDeque<>();
    Expression first = tree;
    while (first instanceof BinaryExpression link
        && (isSum ? SUMS.contains(nameOf(link)) : nameOf(link).equals(name))) {
      links.push(link);
      first = link.getLeftExpression();
    }
    List<Syntax> operands = new ArrayList<>(List.of(convert(first)));
    for (BinaryExpression link : links) {
      Syntax next = convert(link.getRightExpression());
      boolean adds = isSum && !nameOf(link).equals("||");
      operands.add(
          adds ? Syntax.operator(nameOf(link), operands.remove(operands.size() - 1), next) : next);
    }
    return operands.size() == 1 ? operands.get(0) : Syntax.operator(isSum ? "||" : name, operands);
  }

  private Syntax choice(CaseExpression tree) {
    List<Expression> parts = new ArrayList<>();

    for (WhenClause clause : tree.getWhenClauses()) {
      parts.add(clause.getWhenExpression());
      parts.add(clause.getThenExpression());
    }
    if (tree.getElseExpression() != null) {
      parts.add(tree.getElseExpression());
    }
    boolean hasOperand = parts.get(1) instanceof NullValue;
    if (hasOperand) {
      parts.remove(1);
    }
    return Syntax.operator(hasOperand ? "case of" : "case", convertAll(parts));
  }

  private Syntax call(String mask, boolean isDistinct, List<? extends Expression> arguments) {
    Token name = leaf(mask).place();
    if (tokens.get(indexOf(mask) + 1).kind() == Token.Kind.TEXT) {
      return Syntax.operator("::", convert(arguments.get(0)), Syntax.leaf(name));
    }
    boolean isStar = arguments.size() == 1 && arguments.get(0) instanceof AllColumns;
    return Syntax.call(
        isDistinct ? Syntax.Kind.DISTINCT_FUNCTION : Syntax.Kind.FUNCTION,
        name.lowerCase(),
        isStar ? List.of() : convertAll(arguments),
        name);
  }

  private Syntax operator(String name, boolean isNegated, Expression... operands) {
    Syntax plain = Syntax.operator(name, convertAll(List.of(operands)));
    return isNegated ? Syntax.operator("not", plain) : plain;
  }

  private List<Syntax> convertAll(List<? extends Expression> trees) {
    List<Syntax> converted = new ArrayList<>();
    for (Expression tree : trees) {
      converted.add(convert(tree));
    }
    return converted;
  }

  private Syntax leaf(String mask) {
    used.set(indexOf(mask));
    return Syntax.leaf(tokens.get(indexOf(mask)));
  }

  /** The library lets some keywords pass as names, and those have no index. */
  private int indexOf(String mask) {
    try {
      return Integer.parseInt(mask.substring(1));
    } catch (NumberFormatException e) {
      throw unknownForm();
    }
  }

  private ExpressionException unknownForm() {
    return tokens
        .get(0)
        .mistake(
            "this is no expression that mrspec knows; look at its brackets and commas, and see docs/expressions.md");
  }

  private static String nameOf(BinaryExpression tree) {
    return tree.getStringExpression().toLowerCase(Locale.ROOT);
  }
}
