package io.mrspec.core.row;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;

/** Finds the schema of a job's mappers, for its combiner and its reducer. */
public final class JobSchema {
  private static final String COUNT = "mrspec.rows.mappers";
  private static final String SETTING = "mrspec.rows.mapper.";

  private JobSchema() {}

  /** For the launcher: notes the settings, with the mapper's class, of one of several inputs. */
  public static void addInput(Configuration job, Configuration input) {
    int index = job.getInt(COUNT, 0);
    job.setInt(COUNT, index + 1);
    input.forEach(each -> job.set(SETTING + index + "." + each.getKey(), each.getValue()));
  }

  /** For the launcher: whether the job's schema has an {@link Aggregate} that is not ours. */
  public static boolean hasPluginAggregate(Configuration job) {
    return of(job).values().stream()
        .map(Column::summary)
        .anyMatch(
            summary -> summary != null && summary.aggregate() instanceof ColumnAggregate.Plain);
  }

  public static Schema of(Configuration job) {
    List<Schema> schemas = new ArrayList<>();
    // In a map task the job's own settings are those of the task's input, which will do.
    addSchema(job, schemas);
    int inputs = schemas.isEmpty() ? job.getInt(COUNT, 0) : 0;
    for (int index = 0; index < inputs; index++) {
      addSchema(settingsOf(index, job), schemas);
    }
    if (schemas.isEmpty()) {
      throw new IllegalStateException(
          "the job's mapper is no RowMapper, so its combiner and reducer must override schema()");
    }
    for (Schema other : schemas) {
      if (!other.toString().equals(schemas.get(0).toString())) {
        throw new IllegalStateException(
            "the job's mappers must have one schema, but one has "
                + schemas.get(0)
                + " and another "
                + other);
      }
    }
    return schemas.get(0);
  }

  private static Configuration settingsOf(int input, Configuration job) {
    String prefix = SETTING + input + ".";
    Configuration own = new Configuration(job);
    for (var each : job) {
      if (each.getKey().startsWith(prefix)) {
        own.set(each.getKey().substring(prefix.length()), each.getValue());
      }
    }
    return own;
  }

  private static void addSchema(Configuration conf, List<Schema> schemas) {
    Class<?> type = conf.getClass(MRJobConfig.MAP_CLASS_ATTR, Object.class);
    if (DeclaresSchema.class.isAssignableFrom(type)) {
      schemas.add(((DeclaresSchema) ReflectionUtils.newInstance(type, conf)).declaredSchema(conf));
    }
  }
}
