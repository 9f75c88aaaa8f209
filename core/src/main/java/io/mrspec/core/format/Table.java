package io.mrspec.core.format;

import io.mrspec.core.input.TextInput;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Tables in text. It finds each file's separator, title and header, and reports bad records with
 * their lines. A field that the header does not name takes the next free column, but only if the
 * file has just as many columns as are wanted.
 */
public final class Table implements RowReader {
  private final TableOptions options;
  private final List<Field<?>> fields;
  private final Consumer<FileColumns> guess;

  private Table(TableOptions options, List<Field<?>> fields, Consumer<FileColumns> guess) {
    this.options = options;
    this.fields = fields;
    this.guess = guess;
  }

  /** Reads these columns as their types suggest. */
  public static Table of(Column... columns) {
    return of(TableOptions.DEFAULTS, Stream.of(columns).map(Field::of).toArray(Field<?>[]::new));
  }

  public static Table of(TableOptions options, Field<?>... fields) {
    return new Table(options, List.of(fields), file -> {});
  }

  /**
   * Refuses a user's choices of columns that no file could have, for an options record.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static void checkChoices(String option, Stream<String> choices) {
    choices.forEach(choice -> Choices.check(option, choice));
  }

  /**
   * Lets a plugin place the fields that neither the user nor the header has, and add rules. It is
   * asked about each layout that is tried for a file, so it must keep nothing.
   */
  public Table guessing(Consumer<FileColumns> rules) {
    return new Table(options, fields, rules);
  }

  @Override
  public List<Column> columns() {
    return fields.stream().map(field -> field.column).toList();
  }

  @Override
  public void read(TextInput input, Sink sink) throws IOException, InterruptedException {
    Wanted wanted = new Wanted(options, fields, guess, sink.batch());
    TableReader.read(
        input,
        options.skip(),
        (head, listener) -> new LayoutFinder(head, wanted).find(listener),
        sink);
  }
}
