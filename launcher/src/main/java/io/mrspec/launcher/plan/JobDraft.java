package io.mrspec.launcher.plan;

import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Settings;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;

/** One job as a hand-written driver would set it up: a plain Hadoop configuration, step by step. */
final class JobDraft {
  /** Marks the values that only stand in for a default. */
  private static final String DEFAULTED = "mrspec's default";

  private static final Set<String> REDUCER_COUNT_KEYS =
      Set.of(MRJobConfig.NUM_REDUCES, "mapred.reduce.tasks");

  private final Planner.Scope scope;
  private final JobEntry entry;
  private final Job job;
  private final JobConf conf;
  private final Map<String, Template> settings = new LinkedHashMap<>();
  private final Optional<Function<Template, String>> known;
  private boolean isProvisional;

  /** With no {@code known} values, 1 stands for each counter and round. */
  JobDraft(Planner.Scope scope, JobEntry entry, Optional<Function<Template, String>> known)
      throws IOException {
    this.known = known;
    this.scope = scope;
    this.entry = entry;
    job = Job.getInstance(scope.conf());
    conf = (JobConf) job.getConfiguration();
    conf.setJobName(scope.spec().name().replaceAll("[\\p{Cntrl}$]", "_") + ": " + entry.name());
    conf.set(MRJobConfig.NUM_REDUCES, "1", DEFAULTED);
    scope.spec().conf().forEach(this::set);
    entry.conf().forEach(this::set);
    entry.reducers().ifPresent(reducers -> reducers.count().ifPresent(conf::setNumReduceTasks));
  }

  Job job() {
    return job;
  }

  JobConf conf() {
    return conf;
  }

  Map<String, Template> settings() {
    return settings;
  }

  String fill(Template template) {
    for (Template.Piece piece : template.pieces()) {
      isProvisional |= known.isEmpty() && !(piece instanceof Template.Literal);
    }
    return known.isPresent() ? known.get().apply(template) : PartResolver.provisional(template);
  }

  /** The settings that a source's mapper makes, and no others. */
  Configuration optionsOfMapper(PlannedSource source) {
    Configuration own = new Configuration(false);
    source.mapper().orElseThrow().applyTo(own, this::fill);
    return own;
  }

  /** Whether any value so far only stands in for the real one. */
  boolean isProvisional() {
    return isProvisional;
  }

  /** Applies {@code -D}. A reducer count for every job leaves alone one that has its own. */
  void applyCommand() {
    Map<String, String> given = scope.request().settings();
    given.forEach(
        (key, value) -> {
          if (!key.contains(":") && !(REDUCER_COUNT_KEYS.contains(key) && reducerCountIsGiven())) {
            set(key, Template.of(value, Location.COMMAND));
          }
        });
    given.forEach(
        (key, value) -> {
          int colon = key.indexOf(':');
          if (colon >= 0 && scope.graph().isMeantBy(key.substring(0, colon), entry.name())) {
            set(key.substring(colon + 1), Template.of(value, Location.COMMAND));
          }
        });
  }

  /** Calls the job's {@code configure} class, and returns whether that went well. */
  @SuppressWarnings("unchecked") // a consumer of something else throws, and is reported
  boolean configure(Class<?> type, Location at) {
    if (!Consumer.class.isAssignableFrom(type)) {
      scope
          .problems()
          .add(
              at,
              type.getName() + " can't configure a job: it is no java.util.function.Consumer<Job>");
      return false;
    }
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(conf.getClassLoader());
    try {
      ((Consumer<Job>) ReflectionUtils.newInstance(type, conf)).accept(job);
      return true;
    } catch (Exception | LinkageError | AssertionError e) {
      String failure = TaskFailure.of(e, "configure " + type.getName(), "").explanation();
      if (isProvisional) {
        scope.warn(at, "with 1 for each value that is not known yet, " + failure);
      } else {
        scope.problems().add(at, failure);
      }
      return isProvisional;
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** The number that the spec, the command or {@code configure} has given, if any has. */
  OptionalInt reducerCount() {
    if (!reducerCountIsGiven()) {
      return OptionalInt.empty();
    }
    String text = conf.getTrimmed(MRJobConfig.NUM_REDUCES, "");
    if (!text.matches("\\d{1,5}")) {
      scope
          .problems()
          .add(
              entry.at(),
              MRJobConfig.NUM_REDUCES
                  + " must be a number of reducers below 100,000, not '"
                  + text
                  + "'");
      conf.setNumReduceTasks(1);
    }
    return OptionalInt.of(conf.getNumReduceTasks());
  }

  /** Sets types that were inferred. They never replace, nor count as, those that were stated. */
  void infer(String keySetting, String valueSetting, RecordTypes types) {
    types
        .key()
        .filter(type -> !isGiven(keySetting))
        .ifPresent(type -> conf.set(keySetting, type.getName(), DEFAULTED));
    types
        .value()
        .filter(type -> !isGiven(valueSetting))
        .ifPresent(type -> conf.set(valueSetting, type.getName(), DEFAULTED));
  }

  /** The types that the spec, the command or {@code configure} has stated. */
  RecordTypes stated(String keySetting, String valueSetting) {
    return new RecordTypes(statedClass(keySetting), statedClass(valueSetting));
  }

  /** Loads the class that a setting names, so that it is shipped, or is missed at once. */
  Optional<Class<?>> classIn(String setting) {
    return classIn(setting, setting);
  }

  private Optional<Class<?>> classIn(String setting, String what) {
    return Optional.ofNullable(conf.getTrimmed(setting))
        .flatMap(name -> scope.parts().load(new Located<>(name, entry.at()), what));
  }

  private Optional<Class<?>> statedClass(String setting) {
    return isGiven(setting) ? classIn(setting, "the type") : Optional.empty();
  }

  private boolean reducerCountIsGiven() {
    return isGiven(MRJobConfig.NUM_REDUCES);
  }

  private boolean isGiven(String key) {
    String[] sources = conf.getPropertySources(key);
    return conf.getRaw(key) != null && !(sources != null && sources[0].equals(DEFAULTED));
  }

  private void set(String key, Template value) {
    String text = fill(value);
    if (Settings.fault(key, text).isEmpty()) {
      settings.put(key, value);
      conf.set(key, text);
    }
  }
}
