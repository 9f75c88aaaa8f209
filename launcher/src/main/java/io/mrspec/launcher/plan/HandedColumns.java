package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ColumnLists;
import io.mrspec.core.row.HandedRows;
import io.mrspec.core.row.Tuple;
import io.mrspec.core.spec.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.NullWritable;

/** Finds the columns of what earlier jobs hand to a mapper of rows. */
record HandedColumns(SourcePlanner sourcePlanner, Problems problems) {
  /** Empty if they are not known. */
  Optional<List<Column>> of(PlannedSource source) {
    List<List<Column>> lists = new ArrayList<>();
    for (String name : source.from()) {
      Optional<List<Column>> columns =
          sourcePlanner.earlier(name).flatMap(job -> columnsOf(job, source));
      if (columns.isEmpty()) {
        return Optional.empty();
      }
      lists.add(columns.get());
    }
    List<List<Column>> typed = lists.stream().map(own -> typedAmong(lists, own)).toList();
    List<String> encoded = typed.stream().map(Object::toString).distinct().toList();
    if (encoded.size() > 1) {
      problems.add(
          source.at(),
          "the jobs in 'from' must give the same columns, but give "
              + String.join(" and ", encoded));
      return Optional.empty();
    }
    // Trailing zeros can be told apart only if all jobs keep the same columns' zeros.
    boolean agree = lists.stream().map(ColumnLists::encode).distinct().count() == 1;
    return Optional.of(
        typed.get(0).stream()
            .map(each -> agree ? each : Column.of(each.name(), each.type()))
            .toList());
  }

  /** A column in which one job found no value has the type that it has in another. */
  private static List<Column> typedAmong(List<List<Column>> lists, List<Column> own) {
    List<Column> typed = new ArrayList<>(own);
    for (Column other : lists.stream().flatMap(List::stream).toList()) {
      typed.replaceAll(each -> each.isUntyped() && each.name().equals(other.name()) ? other : each);
    }
    return typed;
  }

  private Optional<List<Column>> columnsOf(PlannedJob job, PlannedSource reader) {
    RecordTypes output = job.output();
    if (job.columns().isPresent() || output.key().isEmpty() || output.value().isEmpty()) {
      return job.columns();
    }
    if (!output.equals(RecordTypes.of(Tuple.class, NullWritable.class))) {
      return Optional.of(HandedRows.columnsFor(output.key().get(), output.value().get()));
    }
    if (job.part(Role.REDUCER).filter(reducer -> !TablePlanner.owns(reducer)).isPresent()
        && (job.columnsOf(0).isPresent()
            || job.sources().stream().noneMatch(TablePlanner::hasTableMapper))) {
      problems.add(
          reader.at(),
          "job '"
              + job.name()
              + "' writes tuples whose cells have no names; override columns() in its RowReducer");
    }
    return Optional.empty();
  }
}
