package io.mrspec.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.TaskSettings;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.io.input.TeeInputStream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.streaming.PipeMapRed;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * One run of a program in a task. Streaming speaks to it; this adds a message that says why it
 * failed, for which it reaches into Streaming's fields.
 */
final class Command implements OutputCollector<Text, Text> {
  /** Hands the task's records to the program. */
  interface Feed {
    void run() throws IOException, InterruptedException;
  }

  /** Linux refuses a variable past 128 KB, and each setting becomes one. */
  private static final String MAX_SETTING_CHARACTERS = "20000";

  private static final int SECONDS_TO_END = 2;

  private final PipeMapRed pipe;
  private final String title;
  private final Launch launch;
  private final TaskInputOutputContext<?, ?, Text, Text> context;
  private final Reporter reporter;
  private final JobConf conf;
  private final ErrorTail errors;

  Command(
      PipeMapRed pipe,
      Role role,
      List<String> words,
      TaskInputOutputContext<?, ?, Text, Text> context)
      throws IOException {
    this.pipe = pipe;
    this.context = context;
    title = "the " + role.key() + " '" + String.join(" ", words) + "'";
    reporter = new CountsAndStatus(context);
    conf = new JobConf(context.getConfiguration());
    launch =
        new Launch(words, TaskSettings.sideFolder(conf).orElse(new File("").getAbsoluteFile()));
    errors = new ErrorTail(conf.get("stream.stderr.reporter.prefix", "reporter:"));
    String side = role == Role.MAPPER ? "map" : role == Role.COMBINER ? "combine" : "reduce";
    conf.set("stream." + side + ".streamprocessor", URLEncoder.encode(launch.line(), UTF_8));
    conf.setIfUnset("stream.map.input.writer.class", RecordLines.class.getName());
    conf.setIfUnset("stream.reduce.input.writer.class", RecordLines.class.getName());
    conf.setIfUnset("stream.jobconf.truncate.limit", MAX_SETTING_CHARACTERS);
  }

  Reporter reporter() {
    return reporter;
  }

  void run(Feed feed) throws IOException, InterruptedException {
    pipe.configure(conf);
    Process process = (Process) field("sim").orElseThrow();
    Runnable killer = () -> kill(process);
    try {
      ShutdownHookManager.get().addShutdownHook(killer, 0);
      InputStream told =
          new TeeInputStream((InputStream) field("clientErr_").orElseThrow(), errors);
      FieldUtils.writeField(pipe, "clientErr_", new DataInputStream(told), true);
      feed.run();
      pipe.mapRedFinished();
      // Streaming takes an interruption of its waiting for the end of the output.
      if (thread("outThread_").filter(Thread::isAlive).isPresent()
          || (process.waitFor() != 0 && failsByStatus())) {
        throw new InterruptedIOException(title + " was stopped");
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    } catch (IOException | RuntimeException e) {
      requireSuccess(process, e);
      throw e;
    } finally {
      kill(process);
      if (!ShutdownHookManager.get().isShutdownInProgress()) {
        ShutdownHookManager.get().removeShutdownHook(killer);
      }
    }
  }

  /** A mapper's output counts even if it gets no record, as under Streaming's own runner. */
  void startListening() {
    try {
      MethodUtils.invokeMethod(
          pipe,
          true,
          "startOutputThreads",
          new Object[] {this, reporter},
          new Class<?>[] {OutputCollector.class, Reporter.class});
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  @Override
  public void collect(Text key, Text value) throws IOException {
    try {
      context.write(key, value);
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }

  /** Throws the first cause of a failure, if that was the program or the writing of its output. */
  private void requireSuccess(Process process, Exception thrown)
      throws IOException, InterruptedException {
    if (thrown instanceof InterruptedIOException || process.isAlive()) {
      return;
    }
    for (String name : List.of("outThread_", "errThread_")) {
      Optional<Thread> reader = thread(name);
      if (reader.isPresent()) {
        TimeUnit.SECONDS.timedJoin(reader.get(), SECONDS_TO_END);
      }
    }
    Optional<Object> unwritten = field("outerrThreadsThrowable");
    if (unwritten.isPresent()) {
      throw new IOException(null, (Throwable) unwritten.get());
    }
    if (process.exitValue() == 0
        && !String.valueOf(thrown.getMessage()).matches("(?s).*(Broken pipe|Stream closed).*")) {
      return;
    }
    String said =
        errors.lines().stream().map(line -> "\n    " + line).collect(Collectors.joining());
    String end =
        process.exitValue() == 0
            ? " ended before it had read all its input"
            : " exited with status " + process.exitValue();
    String advice =
        launch
            .missingFileIn(said)
            .map(file -> "\nIf " + file + " is a file of yours, name it in the job's 'files'.")
            .orElse("");
    throw new BadInputException(title + end + said + advice, thrown);
  }

  private boolean failsByStatus() {
    return conf.getBoolean("stream.non.zero.exit.is.failure", true);
  }

  private Optional<Thread> thread(String name) {
    return field(name).map(Thread.class::cast);
  }

  private Optional<Object> field(String name) {
    try {
      return Optional.ofNullable(FieldUtils.readField(pipe, name, true));
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static void kill(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
