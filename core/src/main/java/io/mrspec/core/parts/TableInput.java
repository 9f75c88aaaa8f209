package io.mrspec.core.parts;

import io.mrspec.core.expression.Functions;
import io.mrspec.core.expression.Scope;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ColumnLists;
import io.mrspec.core.source.Survey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * One input of a table pipeline, as the launcher has found it and tells each task.
 *
 * @param options the mapper's, for this input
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
        ColumnLists.read(job, ColumnLists.ofInput(index))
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
    ColumnLists.write(job, ColumnLists.ofInput(index), columns);
    survey.ifPresent(found -> job.set(PREFIX + index + ".survey", found.encode()));
  }

  Scope scope() {
    return Scope.of(columns, functions);
  }

  <R extends Record> R options(Class<R> type) {
    return Options.read(options, type);
  }
}
