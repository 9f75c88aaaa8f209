package io.mrspec.launcher.runtime.engine;

import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/** Hears why a local job failed, which Hadoop's local runner tells only to its log. */
public final class LocalRunnerLog extends AppenderSkeleton {
  private final BiConsumer<String, Throwable> listener;

  /** The listener gets a job's id and the cause. */
  public LocalRunnerLog(BiConsumer<String, Throwable> listener) {
    this.listener = listener;
  }

  /** To be called before each job, since a program may have set up its logging anew. */
  public void listen() {
    Logger logger = Logger.getLogger("org.apache.hadoop.mapred.LocalJobRunner");
    if (!logger.isEnabledFor(Level.WARN)) {
      logger.setLevel(Level.WARN);
      logger.setAdditivity(false);
    }
    // Adding it again does nothing.
    logger.addAppender(this);
  }

  @Override
  protected void append(LoggingEvent event) {
    if (event.getThrowableInformation() != null && event.getRenderedMessage().startsWith("job_")) {
      Throwable thrown = event.getThrowableInformation().getThrowable();
      boolean isWrapper = thrown.getClass() == Exception.class;
      listener.accept(
          event.getRenderedMessage(),
          isWrapper ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown);
    }
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {}
}
