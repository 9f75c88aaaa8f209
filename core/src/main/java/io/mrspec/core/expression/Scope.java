package io.mrspec.core.expression;

import io.mrspec.core.row.Column;
import io.mrspec.core.spec.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names that expressions may use. Mistakes are thrown as {@link ExpressionException}. */
public final class Scope {
  private static final int MOST_LISTED = 50;

  private final ItemNames columns;
  private final ItemNames aliases;
  private final Functions functions;

  private Scope(ItemNames columns, ItemNames aliases, Functions functions) {
    this.columns = columns;
    this.aliases = aliases;
    this.functions = functions;
  }

  public static Scope of(List<Column> columns, Functions functions) {
    List<Item> items =
        columns.stream()
            .map(column -> new Item(column.name(), Expression.of(column), false))
            .toList();
    return new Scope(new ItemNames(items), new ItemNames(List.of()), functions);
  }

  /**
   * The same, in which the names of some items stand for their expressions. A column of the same
   * name wins, unless the name is all of an item of {@link #order}.
   */
  public Scope withAliases(List<Item> items) {
    ItemNames all = new ItemNames(aliases.items());
    items.forEach(all::add);
    return new Scope(columns, all, functions);
  }

  public Expression condition(String text) {
    return binder().condition(Phrase.one(text).parse());
  }

  /** The terms that {@code and} joins in a condition, less those that make no sense here. */
  public List<Expression> termsWithin(String condition) {
    List<Expression> terms = new ArrayList<>();
    for (Syntax term : Phrase.one(condition).parse().terms()) {
      try {
        terms.add(binder().condition(term));
      } catch (ExpressionException e) {
        // It needs other columns, and is judged where they are known.
      }
    }
    return terms;
  }

  /** A list with distinct names, in which {@code *} is every column. */
  public List<Item> items(String text) {
    Scope growing = withAliases(List.of());
    ItemNames items = new ItemNames(List.of());
    for (Phrase phrase : Phrase.listOf(text)) {
      for (Item item : phrase.first().is("*") ? star(phrase) : List.of(growing.item(phrase))) {
        items.addNew(item, phrase.first());
        growing.aliases.add(item);
      }
    }
    return items.items();
  }

  /** A list whose items may end in {@code asc} or {@code desc}. A number counts the aliases. */
  public List<Item> order(String text) {
    List<Item> items = new ArrayList<>();
    for (Phrase phrase : Phrase.listOf(text)) {
      Phrase key = phrase.withoutDirection();
      String name =
          key.tokens().size() == 1 && key.first().kind() == Token.Kind.NAME
              ? key.first().value()
              : key.text();
      Item item = find(aliases, name, key.first()).orElseGet(() -> orderedBy(key));
      items.add(new Item(item.name(), item.expression(), phrase.isDescending()));
    }
    return items;
  }

  /** Reads the parameters of an aggregation. Any of them may be blank. */
  public Grouping grouping(String by, String values, String having) {
    return new Groups(this, Groups.in("by", () -> items(by))).read(values, having);
  }

  Functions functions() {
    return functions;
  }

  Binder binder() {
    return new Binder(
        functions,
        name -> find(name.value()).orElseThrow(() -> unknown(name, List.of())).expression(),
        call -> {
          throw new ExpressionException(
              "an aggregate can stand only in 'values' and 'having', and not within another");
        });
  }

  boolean has(String name) {
    return columns.has(name) || aliases.has(name);
  }

  Optional<Item> find(String name) {
    return column(name).or(() -> aliases.find(name));
  }

  Optional<Item> column(String name) {
    return columns.find(name);
  }

  /** An item with no alias. If it means nothing else, all its text may be a column's name. */
  Item unnamed(Phrase phrase) {
    Optional<Item> column =
        phrase.first().kind() == Token.Kind.CONSTANT
            ? Optional.empty()
            : find(columns, phrase.text(), phrase.first());
    try {
      Syntax syntax = phrase.parse();
      Expression expression = binder().bind(syntax);
      if (syntax.isLeaf(Token.Kind.NAME)) {
        return find(syntax.place().value()).orElseThrow();
      }
      return column
          .filter(named -> expression.isConstant())
          .orElse(new Item(phrase.text(), expression, false));
    } catch (ExpressionException e) {
      return column.orElseThrow(() -> e);
    }
  }

  ExpressionException unknown(Token name, List<Item> more) {
    List<String> all =
        Stream.of(columns.items(), aliases.items(), more)
            .flatMap(List::stream)
            .map(Item::name)
            .distinct()
            .toList();
    List<String> listed = all.stream().limit(MOST_LISTED).map(SqlText::name).toList();
    String cure =
        Spelling.nearest(name.value(), all)
            .map(near -> "; did you mean '" + SqlText.name(near) + "'?")
            .orElse("; a text goes in single quotes, as in 'paid'.");
    return name.mistake(
        "unknown column '"
            + name.value()
            + "'"
            + cure
            + (all.isEmpty() ? " The input has no columns" : " The columns are ")
            + String.join(", ", listed)
            + (all.size() > MOST_LISTED ? " and " + (all.size() - MOST_LISTED) + " more" : ""));
  }

  private Item item(Phrase phrase) {
    Item item = unnamed(phrase.withoutAlias());
    return new Item(phrase.alias().orElse(item.name()), item.expression(), false);
  }

  private Item orderedBy(Phrase key) {
    Item item = unnamed(key);
    if (!item.expression().isConstant()) {
      return item;
    }
    List<Item> results = aliases.items().isEmpty() ? columns.items() : aliases.items();
    for (int index = 0; index < results.size(); index++) {
      if (key.text().equals(Integer.toString(index + 1))) {
        return results.get(index);
      }
    }
    throw key.first()
        .mistake(
            "this is the same in every row; write a column's name, in double quotes or none, or its number from 1 to "
                + results.size());
  }

  private List<Item> star(Phrase phrase) {
    List<Token> tokens = phrase.tokens();
    if (tokens.size() > 1 && (tokens.size() == 2 || !tokens.get(1).isName("exclude"))) {
      throw tokens.get(1).mistake("only a comma, or exclude (NAME, ...), may follow *");
    }
    ItemNames excluded = new ItemNames(List.of());
    for (Token token : tokens.subList(Math.min(2, tokens.size()), tokens.size())) {
      if (!token.is("(") && !token.is(",") && !token.is(")")) {
        excluded.add(
            find(columns, token.value(), token).orElseThrow(() -> unknown(token, List.of())));
      }
    }
    List<Item> rest = new ArrayList<>(columns.items());
    rest.removeAll(excluded.items());
    if (rest.isEmpty() && tokens.size() > 1) {
      throw phrase.first().mistake("this leaves no column");
    }
    return rest;
  }

  private static Optional<Item> find(ItemNames names, String name, Token place) {
    try {
      return names.find(name);
    } catch (ExpressionException e) {
      throw e.at(place);
    }
  }
}
