package io.mrspec.core.parts;

import io.mrspec.core.expression.Functions;
import io.mrspec.core.expression.Scope;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ColumnLists;
import io.mrspec.core.source.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * One input of a table pipeline, as the launcher has found it and tells each task.
 *
 * @param options the mapper's, for this input
 * @param columns with the types that the job needs, which those of handed rows may lack
 * @param survey absent if the input is another job's records
 */
record TableInput(
    Configuration options, Functions functions, List<Column> columns, Optional<Survey> survey) {
  private static final String PREFIX = "mrspec.rows.input.";

  static TableInput read(Configuration job, int index) {
    Configuration options = new Configuration(false);
    job.getPropsWithPrefix(PREFIX + index + ".options.").forEach(options::set);
    Optional<Survey> survey =
        Optional.ofNullable(job.getRaw(PREFIX + index + ".survey")).map(Survey::decode);
    List<Column> columns =
        ColumnLists.read(job, PREFIX + index + ".typed")
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "the launcher has not found the input's columns; this part runs only from a spec"));
    return new TableInput(options, Functions.read(job), columns, survey);
  }

  /** All that {@link #write} has left there. */
  static Map<String, String> settingsIn(Configuration job) {
    return job.getPropsWithPrefix(PREFIX);
  }

  void write(Configuration job, int index) {
    options.forEach(each -> job.set(PREFIX + index + ".options." + each.getKey(), each.getValue()));
    ColumnLists.write(job, PREFIX + index + ".typed", columns);
    if (survey.isPresent()) {
      ColumnLists.write(job, ColumnLists.ofInput(index), columns);
      job.set(PREFIX + index + ".survey", survey.get().encode());
    }
  }

  /** The same input, in which a column that {@link Column#isUntyped} has a type. */
  TableInput with(Column untyped, Column.Type type) {
    Optional<Survey> changed = survey.map(found -> found.with(untyped, type));
    List<Column> typed = new ArrayList<>(columns);
    typed.replaceAll(
        each -> each.name().equals(untyped.name()) ? Column.of(each.name(), type) : each);
    return new TableInput(options, functions, changed.map(Survey::columns).orElse(typed), changed);
  }

  Scope scope() {
    return Scope.of(columns, functions);
  }

  <R extends Record> R options(Class<R> type) {
    return Options.read(options, type);
  }
}
