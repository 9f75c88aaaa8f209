package io.mrspec.launcher.plan;

import io.mrspec.core.input.TextFile;
import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.parquet.ParquetJars;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ColumnLists;
import io.mrspec.core.row.DeclaresSchema;
import io.mrspec.core.row.JobSchema;
import io.mrspec.core.row.RowMapper;
import io.mrspec.core.row.RowReducer;
import io.mrspec.core.source.RowInputFormat;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ReflectionUtils;

/** Finds the columns of what one job reads and gives, where that is rows. */
final class RowPlanner {

  private final Planner.Scope scope;
  private final SourcePlanner sourcePlanner;
  private final JobEntry entry;
  private final JobDraft draft;
  private final JobConf conf;

  RowPlanner(Planner.Scope scope, SourcePlanner sourcePlanner, JobEntry entry, JobDraft draft) {
    this.scope = scope;
    this.sourcePlanner = sourcePlanner;
    this.entry = entry;
    this.draft = draft;
    conf = draft.conf();
  }

  /** Returns the sources, less the files that need not be read. */
  List<PlannedSource> planInputs(List<PlannedSource> given) {
    List<PlannedSource> sources = new ArrayList<>(given);
    for (int index = 0; index < sources.size(); index++) {
      PlannedSource source = sources.get(index);
      source
          .inputFormat()
          .filter(format -> format.type() == RowInputFormat.class)
          .ifPresent(format -> survey(source, format));
      if (sources.size() > 1 && source.hasMapper(DeclaresSchema.class)) {
        JobSchema.addInput(conf, draft.optionsOfMapper(source));
      }
      boolean takesRows =
          TablePlanner.hasTableMapper(source)
              || (source.hasMapper(RowMapper.class) && !source.types().equals(RecordTypes.LINES));
      if (takesRows && source.readsRecords()) {
        String key = ColumnLists.ofInput(index);
        new HandedColumns(sourcePlanner, scope.problems())
            .of(source)
            .ifPresent(columns -> ColumnLists.write(conf, key, columns));
        sources.set(index, source.with(source.files(), RecordTypes.UNKNOWN));
      }
    }
    if (sources.stream().anyMatch(TablePlanner::hasTableMapper)) {
      new TablePlanner(scope, entry, draft).plan(sources);
    }
    return sources;
  }

  /** Settles the result's columns. False if a table pipeline's format can't take the result. */
  boolean planResult(List<PlannedSource> sources, Map<Role, PlannedPart> parts) {
    PlannedPart reducer = parts.get(Role.REDUCER);
    if (reducer == null || draft.reducerCount().orElse(1) == 0 || TablePlanner.owns(reducer)) {
      return true;
    }
    boolean isTable = sources.stream().anyMatch(TablePlanner::hasTableMapper);
    boolean canAsk = !isTable || conf.getRaw(ColumnLists.RESULT) != null;
    conf.unset(ColumnLists.RESULT);
    if (canAsk && RowReducer.class.isAssignableFrom(reducer.type())) {
      declaredBy(reducer);
    }
    PlannedPart format = parts.get(Role.OUTPUT_FORMAT);
    return !isTable
        || format == null
        || format.type() != TableOutputFormat.class
        || new Signature(format).accepts(new Signature(reducer).output(RecordTypes.UNKNOWN));
  }

  /** Its tasks get a survey with their splits. This one finds mistakes, and the jars to ship. */
  private void survey(PlannedSource source, PlannedPart format) {
    Configuration own = new Configuration(conf);
    format.applyTo(own, draft::fill);
    own.set(TextFile.ENCODING, scope.request().encoding().name());
    if (!source.from().isEmpty() && !TaskSettings.isLocal(conf)) {
      // An earlier job's files are not there to be looked at.
      TaskSettings.addLibraries(conf, ParquetJars.classes());
    }
    try {
      for (InputFiles input :
          source.files().filter(found -> !found.files().isEmpty()).stream().toList()) {
        TaskSettings.addLibraries(
            conf, RowInputFormat.survey(input.roots(), input.files(), own).libraries());
      }
    } catch (IOException | IllegalArgumentException e) {
      scope.problems().add(format.at(), String.valueOf(e.getMessage()));
    }
  }

  private void declaredBy(PlannedPart reducer) {
    try {
      List<Column> columns =
          ((RowReducer<?, ?>) ReflectionUtils.newInstance(reducer.type(), conf))
              .columns(Job.getInstance(conf));
      if (!columns.isEmpty()) {
        ColumnLists.write(conf, ColumnLists.RESULT, columns);
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      scope.problems().add(reducer.at(), TaskFailure.of(e, reducer.toString(), "").explanation());
    }
  }
}
