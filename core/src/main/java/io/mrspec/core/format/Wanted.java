package io.mrspec.core.format;

import io.mrspec.core.row.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a mapper wants from a table, and the batch that takes it. */
record Wanted(
    TableOptions options, List<Field<?>> fields, Consumer<FileColumns> guess, Batch batch) {
  /** The header names that may be asked for. They tell the header from a title. */
  List<String> headerNames() {
    List<String> names = new ArrayList<>();
    for (Field<?> field : fields) {
      names.addAll(field.choices.isEmpty() ? field.names : Choices.namesAmong(field.choices));
    }
    return names;
  }

  /**
   * Picks the columns of one layout of a file.
   *
   * @throws io.mrspec.core.row.BadRowException if they are not there
   */
  RowFiller bind(Columns columns) {
    FileColumns file = new FileColumns(columns, fields);
    guess.accept(file);
    return file.finish(this);
  }
}
