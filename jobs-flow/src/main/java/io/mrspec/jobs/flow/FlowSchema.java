package io.mrspec.jobs.flow;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.Schema;
import io.mrspec.core.table.TableOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The mapper's options, and the columns that they or a file's shape pick. */
record FlowSchema(
    @Option("The column of phone numbers, by number or header name") Optional<String> phone,
    @Option("The column of bytes sent") Optional<String> up,
    @Option("The column of bytes received") Optional<String> down,
    @Option(TableOptions.SEPARATOR) Optional<String> separator,
    @Option(value = TableOptions.SKIP, byDefault = "0") int skip,
    @Option(TableOptions.DECIMAL) Optional<String> decimal)
    implements Schema<FlowParser> {

  private static final List<String> ROLES = List.of("phone", "up", "down");
  private static final List<Integer> GATEWAY_COLUMNS = List.of(2, -3, -2);
  private static final List<String> WORDS_FOR_UP = List.of("up", "sent", "send", "tx", "上");
  private static final List<String> WORDS_FOR_DOWN = List.of("down", "receiv", "recv", "rx", "下");

  FlowSchema {
    phone.ifPresent(choice -> Columns.checkChoice("phone", choice));
    up.ifPresent(choice -> Columns.checkChoice("up", choice));
    down.ifPresent(choice -> Columns.checkChoice("down", choice));
    TableOptions.of(separator, skip, decimal);
  }

  TableOptions table() {
    return TableOptions.of(separator, skip, decimal);
  }

  @Override
  public List<String> headerNames() {
    return Columns.namesAmong(List.of(phone.orElse("phone"), up.orElse("up"), down.orElse("down")));
  }

  @Override
  public FlowParser bind(Columns columns) throws BadRowException {
    List<Optional<String>> choices = List.of(phone, up, down);
    Map<String, Column> found = new HashMap<>();
    for (int index = 0; index < ROLES.size(); index++) {
      String role = ROLES.get(index);
      columns
          .find(role, choices.get(index), List.of(role))
          .ifPresent(column -> found.put(role, column));
    }
    FlowParser.Shape shape =
        found.size() == ROLES.size() ? FlowParser.Shape.KNOWN : shapeOf(columns, found);
    List<Column> picked = new ArrayList<>();
    for (String role : ROLES) {
      if (!found.containsKey(role)) {
        found.put(role, byDefault(role, shape, columns, found.values()));
      }
      picked.add(found.get(role));
    }
    columns.requireDistinct(picked);
    return new FlowParser(columns, picked, shape, table().decimal());
  }

  private static FlowParser.Shape shapeOf(Columns columns, Map<String, Column> found)
      throws BadRowException {
    String[] lacking =
        ROLES.stream().filter(role -> !found.containsKey(role)).toArray(String[]::new);
    if (columns.count() < ROLES.size()) {
      throw columns.refusal("a record needs three cells: phone, up and down", lacking);
    }
    if (columns.count() > ROLES.size() && columns.hasHeader()) {
      throw columns.refusal("no header cell is named " + String.join(" or ", lacking), lacking);
    }
    if (columns.count() >= FlowParser.GATEWAY_CELLS) {
      if (!GatewayLog.matches(columns)) {
        throw columns.refusal(
            "can't tell which columns to read: there is no header, and the rows are no gateway log's, which hold an address and end in a status",
            lacking);
      }
      columns.allowRaggedRows();
      columns.showAs("a gateway log");
      return FlowParser.Shape.GATEWAY;
    }
    if (!columns.hasHeader()) {
      columns.allowRaggedRows();
    }
    return FlowParser.Shape.SHORT;
  }

  private static Column byDefault(
      String role, FlowParser.Shape shape, Columns columns, Collection<Column> taken)
      throws BadRowException {
    if (shape == FlowParser.Shape.GATEWAY) {
      return columns.at(role, GATEWAY_COLUMNS.get(ROLES.indexOf(role)));
    }
    Column column = columns.firstFree(role, taken);
    String name = column.name().toLowerCase(Locale.ROOT);
    List<String> opposites =
        role.equals("up") ? WORDS_FOR_DOWN : role.equals("down") ? WORDS_FOR_UP : List.of();
    if (opposites.stream().anyMatch(word -> name.startsWith(word) || name.endsWith(word))) {
      throw columns.refusal("the header suggests another order than phone, up, down", "up", "down");
    }
    return column;
  }
}
