package io.mrspec.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.check.CheckResult;
import io.mrspec.launcher.cli.watch.Watch;
import io.mrspec.launcher.cli.watch.WatchFile;
import io.mrspec.launcher.plan.BadRecordLimit;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.StandIns;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.Pipes;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.run.RunListener;
import io.mrspec.launcher.run.RunRecord;
import io.mrspec.launcher.spectest.TestReport;
import java.io.File;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * A spec, with the options to check or run it with. Each option is that of the command line.
 *
 * <pre>{@code
 * RunResult result = Pipeline.of("word-count").input("books").output("out").run();
 * long words = result.job("count").counter(TaskCounter.MAP_OUTPUT_RECORDS);
 * }</pre>
 */
public final class Pipeline {
  private final String spec;
  private final List<String> inputs = new ArrayList<>();
  private final List<String> jars = new ArrayList<>();
  private final Map<String, String> params = new LinkedHashMap<>();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Set<Request.Flag> flags = EnumSet.noneOf(Request.Flag.class);
  private Optional<String> output = Optional.empty();
  private Optional<Configuration> cluster = Optional.empty();
  private Charset encoding = UTF_8;
  private BadRecordLimit maxBadRecords = BadRecordLimit.NONE;
  private Optional<String> status = Optional.empty();
  private Optional<String> log = Optional.empty();
  private File workingFolder = new File("").getAbsoluteFile();
  private RunListener listener = RunListener.SILENT;

  private Pipeline(String spec) {
    this.spec = spec;
  }

  /** The path of a YAML or JSON spec, or the name of a plugin's pipeline. */
  public static Pipeline of(String spec) {
    return new Pipeline(spec);
  }

  /** Adds a file, a folder, a glob, a pipe or a Hadoop URI; or {@code -} for {@code System.in}. */
  public Pipeline input(String path) {
    inputs.add(path);
    return this;
  }

  /** A folder, a file of rows, or {@code -} for {@code System.out}. */
  public Pipeline output(String folder) {
    output = Optional.of(folder);
    return this;
  }

  public Pipeline param(String name, String value) {
    params.put(name, value);
    return this;
  }

  /** A Hadoop setting: {@code KEY} for every job, or {@code JOB:KEY} for one. */
  public Pipeline set(String key, String value) {
    settings.put(key, value);
    return this;
  }

  /**
   * Adds a jar, a .java file, or a folder of those or of classes. The caller's own classes need
   * none.
   */
  public Pipeline jar(String path) {
    jars.add(path);
    return this;
  }

  /** Runs where this configuration says, not in this process. */
  public Pipeline on(Configuration site) {
    cluster = Optional.of(site);
    return this;
  }

  public Pipeline encoding(Charset charset) {
    encoding = charset;
    return this;
  }

  public Pipeline maxBadRecords(long count) {
    maxBadRecords = new BadRecordLimit.Count(count);
    return this;
  }

  /** A number, or a share of the input's records such as {@code 0.1%}. */
  public Pipeline maxBadRecords(String limit) {
    maxBadRecords = BadRecordLimit.parse(limit);
    return this;
  }

  /** A local file to which {@link #run} writes how it ended, however it did. */
  public Pipeline status(String file) {
    status = Optional.of(file);
    return this;
  }

  /** A local file to which {@link #run} appends its lines, and whatever this process logs. */
  public Pipeline log(String file) {
    log = Optional.of(file);
    return this;
  }

  /** Where relative local paths start. By default it is the process's own folder. */
  public Pipeline workingFolder(java.nio.file.Path folder) {
    workingFolder = folder.toAbsolutePath().toFile();
    return this;
  }

  public Pipeline listener(RunListener hearer) {
    listener = hearer;
    return this;
  }

  public Pipeline overwrite() {
    return with(Request.Flag.OVERWRITE);
  }

  /** Lets a result with no records replace an earlier one. */
  public Pipeline allowEmpty() {
    return with(Request.Flag.ALLOW_EMPTY);
  }

  public Pipeline resume() {
    return with(Request.Flag.RESUME);
  }

  public Pipeline keep() {
    return with(Request.Flag.KEEP);
  }

  public Pipeline noCombiner() {
    return with(Request.Flag.NO_COMBINER);
  }

  public Pipeline noCheck() {
    return with(Request.Flag.NO_CHECK);
  }

  /**
   * Checks the pipeline, runs its jobs and publishes the result. Interrupting the thread kills the
   * jobs.
   *
   * @throws SpecException if the options, the spec or its classes are wrong, and no job ran
   * @throws RunFailedException if a job or a record failed
   */
  public RunResult run() throws InterruptedException {
    Watch watch =
        new Watch(
            status.map(file -> new WatchFile("--status", file, workingFolder)),
            log.map(file -> new WatchFile("--log", file, workingFolder)));
    try {
      watch.open(Stream.concat(Stream.of(spec), inputs.stream()).toList());
      RunResult result = under(watch).run(Pipes.ofSystem());
      watch.end(RunRecord.State.SUCCEEDED, listener::warning);
      return result;
    } catch (InterruptedException | RuntimeException | Error e) {
      watch.error(Watch.explain(e));
      watch.end(Watch.stateAfter(e), listener::warning);
      throw e;
    }
  }

  /**
   * Tries the pipeline's classes on a sample of its input, if it has any. {@link
   * CheckResult#requirePassed} throws what a run would.
   *
   * @throws SpecException if the options, the spec or the types of its classes are wrong
   */
  public CheckResult check() throws InterruptedException {
    return under(new Watch()).check();
  }

  /**
   * Runs the spec's own {@code tests} in this process, each as a real run. {@link
   * TestReport#requirePassed} fails a JUnit test with their diffs.
   *
   * @throws SpecException if the spec or its classes are wrong
   */
  public TestReport test() throws InterruptedException {
    return under(new Watch()).test();
  }

  /** The plan, for tools. */
  public Plan plan(Planner.Purpose purpose) {
    return under(new Watch()).plan(purpose, StandIns.NONE);
  }

  /** For the launcher's own commands, which keep a watch of their own. */
  public Invocation under(Watch watch) {
    return new Invocation(request(), listener, watch);
  }

  private Request request() {
    return new Request(
        spec,
        inputs,
        output,
        params,
        settings,
        cluster,
        jars,
        encoding,
        maxBadRecords,
        flags,
        workingFolder);
  }

  private Pipeline with(Request.Flag flag) {
    flags.add(flag);
    return this;
  }
}
