package io.mrspec.launcher.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.mrspec.core.text.Shown;
import io.mrspec.launcher.run.RunRecord;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.log4j.Appender;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.spi.LoggingEvent;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --log}, to which each line is appended with its time. Lines are held back
 * until {@link #start}, when the run's secrets are known and the file is known to be no input.
 */
final class LogFile {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);

  private record Entry(OffsetDateTime time, String text) {}

  private final File file;
  private final RunRecord record;
  private final List<Entry> held = new ArrayList<>();
  private final Appender appender = new HadoopsLog();
  private @Nullable OutputStream out;
  private Optional<IOException> failure = Optional.empty();

  LogFile(File file, RunRecord record) throws IOException {
    this.file = file;
    this.record = record;
    if (!(file.exists() ? file : file.getParentFile()).canWrite()) {
      throw new IOException("permission denied");
    }
    Logger.getRootLogger().addAppender(appender);
  }

  Appender appender() {
    return appender;
  }

  /** Takes whole lines. */
  PrintWriter lines() {
    return new PrintWriter(Writer.nullWriter()) {
      @Override
      public void println(String line) {
        add(line);
      }
    };
  }

  synchronized void start() throws IOException {
    if (out == null) {
      out = new FileOutputStream(file, true);
      held.forEach(this::write);
      held.clear();
    }
  }

  synchronized void add(String text) {
    write(new Entry(OffsetDateTime.now(ZoneId.systemDefault()), text));
  }

  /** Stops hearing Hadoop's log, and writes nothing that is still held. */
  void detach() {
    Logger.getRootLogger().removeAppender(appender);
  }

  /** Throws if any line could not be written. */
  synchronized void close() throws IOException {
    start();
    requireNonNull(out).close();
    out = OutputStream.nullOutputStream();
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  private void write(Entry entry) {
    if (out == null) {
      held.add(entry);
      return;
    }
    String time = TIME.format(entry.time());
    StringBuilder lines = new StringBuilder();
    Shown.text(record.secrets().mask(entry.text()))
        .lines()
        .forEach(line -> lines.append(time).append(' ').append(line).append('\n'));
    try {
      out.write(lines.toString().getBytes(UTF_8));
    } catch (IOException e) {
      failure = Optional.of(e);
    }
  }

  private final class HadoopsLog extends AppenderSkeleton {
    private final PatternLayout headline = new PatternLayout("%-5p %c{1}: %m%n");

    @Override
    protected void append(LoggingEvent event) {
      String[] trace = event.getThrowableStrRep();
      add(headline.format(event) + (trace == null ? "" : String.join("\n", trace)));
    }

    @Override
    public boolean requiresLayout() {
      return false;
    }

    @Override
    public void close() {}
  }
}
