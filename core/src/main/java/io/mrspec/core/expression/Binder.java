package io.mrspec.core.expression;

import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import io.mrspec.core.spec.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Gives an expression's names their meanings, and finds its types.
 *
 * @param names what a name stands for
 * @param aggregates what a call of an aggregate stands for, with its {@code filter} if it has one
 */
record Binder(
    Functions functions,
    Function<Token, Expression> names,
    Function<Syntax, Expression> aggregates) {
  private static final int LONGEST_NUMERAL = 400;

  Expression bind(Syntax syntax) {
    try {
      return switch (syntax.kind()) {
        case LEAF -> leaf(syntax.place());
        case OPERATOR -> operator(syntax);
        case FUNCTION, DISTINCT_FUNCTION -> function(syntax);
      };
    } catch (ExpressionException e) {
      throw e.at(syntax.place());
    }
  }

  Expression condition(Syntax syntax) {
    try {
      return BuiltIn.condition(bind(syntax));
    } catch (ExpressionException e) {
      throw e.at(syntax.place());
    }
  }

  private Expression leaf(Token token) {
    return switch (token.kind()) {
      case NAME -> names.apply(token);
      case TEXT -> Expression.untyped(token.value());
      case NUMBER -> number(token.lowerCase());
      case CONSTANT ->
          token.lowerCase().equals("null")
              ? Expression.untyped(null)
              : Expression.constant(Column.Type.BOOLEAN, Boolean.parseBoolean(token.value()));
      default ->
          throw new ExpressionException("only cast and try_cast take 'as' within their brackets");
    };
  }

  private static Expression number(String numeral) {
    if (numeral.contains("e") || numeral.length() > LONGEST_NUMERAL) {
      return Expression.constant(Column.Type.FLOAT, Double.parseDouble(numeral));
    }
    try {
      return Expression.constant(Column.Type.NUMBER, Exact.checked(new BigDecimal(numeral)));
    } catch (BadRowException e) {
      throw new ExpressionException(
          "a number has 38 digits at most; with an exponent, as in 1e40, it is a float");
    }
  }

  private Expression operator(Syntax syntax) {
    List<Syntax> operands = syntax.arguments();
    return switch (syntax.name()) {
      case "::" -> Cast.to(operands.get(1).place()).of(bind(operands.get(0)));
      case "filter" -> aggregates.apply(syntax);
      default -> BuiltIn.operator(syntax.name(), bindAll(operands));
    };
  }

  private Expression function(Syntax call) {
    String name = call.name();
    List<Syntax> written = call.arguments();
    if (Groups.kindOf(name, functions).isPresent()) {
      return aggregates.apply(call);
    }
    if (call.kind() == Syntax.Kind.DISTINCT_FUNCTION) {
      throw new ExpressionException("only an aggregate takes 'distinct'");
    }
    if (written.size() == 2
        && written.get(1).isLeaf(Token.Kind.TYPE)
        && (name.equals("cast") || name.equals("try_cast"))) {
      Cast cast = Cast.to(written.get(1).place());
      return (name.equals("cast") ? cast : cast.lenient()).of(bind(written.get(0)));
    }
    if (name.equals("extract")
        && written.size() == 2
        && written.get(0).kind() == Syntax.Kind.LEAF) {
      return BuiltIn.partOf(written.get(0).place().value(), bind(written.get(1)));
    }
    List<Expression> arguments = bindAll(written);
    return functions
        .function(name)
        .map(installed -> Signature.call(installed, arguments))
        .or(() -> BuiltIn.function(name, arguments))
        .orElseThrow(() -> unknownFunction(name));
  }

  private ExpressionException unknownFunction(String name) {
    return new ExpressionException(
        "unknown function '"
            + name
            + "'; "
            + Spelling.nearest(name, functions.names())
                .map(near -> "did you mean '" + near + "'?")
                .orElse("choose from " + String.join(", ", functions.names())));
  }

  private List<Expression> bindAll(List<Syntax> written) {
    List<Expression> bound = new ArrayList<>();
    for (Syntax each : written) {
      bound.add(bind(each));
    }
    return bound;
  }
}
