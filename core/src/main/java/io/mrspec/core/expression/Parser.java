package io.mrspec.core.expression;

import io.mrspec.core.expression.Token.Kind;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;

/**
 * Has JSqlParser parse some tokens. It sees each name and value as {@code n} and the token's index,
 * so its many keywords and its ways of quoting play no part, and every leaf keeps its place.
 */
final class Parser {
  private final List<Token> tokens;
  private final StringBuilder masked = new StringBuilder();
  private final NavigableMap<Integer, Integer> tokenAtColumn = new TreeMap<>();

  /** The depths at which {@code case x} waits for its first {@code when}. */
  private final BitSet awaitsWhen = new BitSet();

  private Parser(List<Token> tokens) {
    this.tokens = tokens;
  }

  /** The library takes a while to start, and a name or {@code sum(name)} does not need it. */
  static boolean needsLibrary(List<Token> tokens) {
    if (tokens.size() != 4) {
      return tokens.size() != 1 || !tokens.get(0).isOperand();
    }
    return tokens.get(0).kind() != Kind.NAME
        || !tokens.get(1).is("(")
        || !(tokens.get(2).isOperand() || tokens.get(2).is("*"))
        || !tokens.get(3).is(")");
  }

  static Syntax parse(List<Token> tokens) {
    Token first = tokens.get(0);
    if (!needsLibrary(tokens)) {
      if (tokens.size() == 1) {
        return Syntax.leaf(first);
      }
      List<Syntax> argument =
          tokens.get(2).is("*") ? List.of() : List.of(Syntax.leaf(tokens.get(2)));
      return Syntax.call(Syntax.Kind.FUNCTION, first.lowerCase(), argument, first);
    }
    Parser parser = new Parser(tokens);
    for (int index = 0; index < tokens.size(); index++) {
      parser.tokenAtColumn.put(parser.masked.length() + 1, index);
      parser.masked.append(parser.mask(index)).append(' ');
    }
    return Library.parse(parser);
  }

  /** What other dialects allow, such as {@code f(x)(y)} and {@code a = b(+)}. */
  private boolean isForeign(int index) {
    Token token = tokens.get(index);
    Token before = tokens.get(Math.max(0, index - 1));
    return token.is("asc")
        || token.is("desc")
        || token.is("nulls")
        || (token.is("(") && before.is(")"))
        || (token.is(")") && before.is("+"));
  }

  /** Casts, {@code extract} and {@code date '...'} are shown as calls of functions. */
  private String mask(int index) {
    Token token = tokens.get(index);
    boolean followsOperand = index > 0 && tokens.get(index - 1).isOperand();
    if (followsOperand && token.kind() == Kind.TEXT && tokens.get(index - 1).kind() == Kind.NAME) {
      return "( n" + index + " )";
    }
    if (token.kind() == Kind.UNKNOWN || isForeign(index) || (followsOperand && token.isOperand())) {
      throw unexpected(index);
    }
    // In "case -x when" the library takes case for a name. So x becomes a branch that gives null.
    if (token.is("case") && index + 1 < tokens.size() && !tokens.get(index + 1).is("when")) {
      awaitsWhen.set(token.depth() + 1);
      return "case when";
    }
    if (token.is("when") && awaitsWhen.get(token.depth())) {
      awaitsWhen.clear(token.depth());
      return "then null when";
    }
    // After "escape" the library would read on through "and", unless it sees a text.
    if (index > 0 && tokens.get(index - 1).is("escape")) {
      if (token.kind() != Kind.TEXT) {
        throw token.mistake("the escape must be a text in quotes");
      }
      return "'n" + index + "'";
    }
    boolean isComma =
        (token.is("as") && token.depth() > 0)
            || (token.is("from") && index >= 3 && tokens.get(index - 3).isName("extract"));
    return token.isOperand() ? "n" + index : isComma ? "," : token.value();
  }

  private ExpressionException unexpected(int index) {
    if (index >= tokens.size()) {
      Token last = tokens.get(tokens.size() - 1);
      return last.mistake(
          "something is missing after '"
              + last.typed()
              + "'"
              + (last.depth() > 0 ? "; close each ( with ) and each 'case' with 'end'" : ""));
    }
    Token token = tokens.get(index);
    return token.mistake(
        "'"
            + token.typed()
            + "' can't stand here"
            + cure(index).map(cure -> "; " + cure).orElse(""));
  }

  private Optional<String> cure(int index) {
    Token token = tokens.get(index);
    if (index > 0 && tokens.get(index - 1).isName("interval")) {
      return Optional.of(Cast.NO_INTERVALS);
    }
    if (index > 0 && tokens.get(index - 1).isName("select")) {
      return Optional.of(
          "there are no statements or subqueries; chain jobs in a spec, or use join");
    }
    if (token.isName("over")) {
      return Optional.of(
          "there are no window functions; the pipeline sort keeps the first rows of each group, with 'per' and 'limit'");
    }
    if (token.isOperand()) {
      return Optional.of(
          "put a comma, an operator or 'as' before it, or double quotes around a name with spaces");
    }
    return Optional.ofNullable(
        switch (token.value()) {
          case "'", "\"" -> "this quote is never closed";
          case "`", "[" -> "a name goes in double quotes";
          case "&" -> "write 'and'";
          case "!" -> "write 'not'";
          case "^" -> "write power(x, y)";
          case "asc", "desc" -> "only an order has a direction";
          case "as" ->
              "one name may follow it, at the end of an item of 'columns', 'by' or 'values'; other parameters can then use that name";
          case "is", "=", "<", ">", "<=", ">=", "<>", "!=" ->
              "it needs a value on each side, and a comparison is one only in brackets";
          default -> null;
        });
  }

  /** A class of its own, so that the library is loaded only when it is needed. */
  private static final class Library {
    static Syntax parse(Parser parser) {
      CCJSqlParser library = new CCJSqlParser(new StringProvider(parser.masked.toString()));
      try {
        net.sf.jsqlparser.expression.Expression tree = library.Expression();
        net.sf.jsqlparser.parser.Token rest = library.getNextToken();
        if (rest.kind != CCJSqlParserConstants.EOF) {
          throw unexpected(parser, rest);
        }
        return new LibraryTree(parser.tokens).convertWhole(tree);
      } catch (ParseException e) {
        throw unexpected(
            parser, e.currentToken == null ? library.getToken(1) : e.currentToken.next);
      } catch (StackOverflowError e) {
        throw Expression.tooDeep().at(parser.tokens.get(0));
      }
    }

    private static ExpressionException unexpected(
        Parser parser, net.sf.jsqlparser.parser.Token token) {
      return parser.unexpected(
          token.kind == CCJSqlParserConstants.EOF
              ? parser.tokens.size()
              : parser.tokenAtColumn.floorEntry(token.beginColumn).getValue());
    }
  }
}
