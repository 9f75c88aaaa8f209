package io.mrspec.jobs.sort;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.NumberReader;
import io.mrspec.core.table.Schema;
import io.mrspec.core.table.TableOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The mapper's options, and the columns that they pick. */
record SortSchema(
    @Option(value = "The key's columns, by number or header name", byDefault = "1")
        List<String> key,
    @Option(value = "The column of numbers to sort each key's rows by", byDefault = "2")
        String value,
    @Option(value = "How key cells compare", byDefault = "text") Keys keys,
    @Option(TableOptions.SEPARATOR) Optional<String> separator,
    @Option(value = TableOptions.SKIP, byDefault = "0") int skip,
    @Option(TableOptions.DECIMAL) Optional<String> decimal)
    implements Schema<SortParser> {

  enum Keys {
    TEXT,
    NUMBER
  }

  SortSchema {
    key.forEach(choice -> Columns.checkChoice("key", choice));
    Columns.checkChoice("value", value);
    TableOptions.of(separator, skip, decimal);
  }

  TableOptions table() {
    return TableOptions.of(separator, skip, decimal);
  }

  @Override
  public List<String> headerNames() {
    List<String> choices = new ArrayList<>(key);
    choices.add(value);
    return Columns.namesAmong(choices);
  }

  @Override
  public SortParser bind(Columns columns) throws BadRowException {
    columns.allowRaggedRows();
    Column[] keyColumns = columns.chosen("key", key).toArray(Column[]::new);
    NumberReader[] keyNumbers = new NumberReader[keys == Keys.NUMBER ? keyColumns.length : 0];
    Arrays.setAll(keyNumbers, index -> numbersIn(columns, keyColumns[index]));
    Column valueColumn = columns.chosen("value", value);
    return new SortParser(
        keyColumns, keyNumbers, valueColumn, numbersIn(columns, valueColumn), columns.count());
  }

  private NumberReader numbersIn(Columns columns, Column column) {
    return new NumberReader(columns, column, NumberReader.Kind.ANY, table().decimal());
  }
}
