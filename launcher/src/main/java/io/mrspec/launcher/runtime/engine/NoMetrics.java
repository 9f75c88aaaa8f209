package io.mrspec.launcher.runtime.engine;

import org.apache.hadoop.metrics2.MetricsSink;
import org.apache.hadoop.metrics2.MetricsSource;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.metrics2.lib.MetricsAnnotations;
import org.jspecify.annotations.Nullable;

/**
 * A metrics system that publishes nothing. Hadoop's own starts JMX, for which a command has no use.
 */
public final class NoMetrics extends MetricsSystem {
  private NoMetrics() {}

  /** Replaces the whole process's metrics system, so only the command line may call it. */
  public static void install() {
    DefaultMetricsSystem.setInstance(new NoMetrics());
  }

  @Override
  public MetricsSystem init(String prefix) {
    return this;
  }

  @Override
  public <T> T register(String name, String description, T source) {
    // Fills in the source's annotated fields, which its owner will count in.
    MetricsAnnotations.newSourceBuilder(source);
    return source;
  }

  @Override
  public <T extends MetricsSink> T register(String name, String description, T sink) {
    return sink;
  }

  @Override
  public void register(Callback callback) {}

  @Override
  public void unregisterSource(String name) {}

  @Override
  public @Nullable MetricsSource getSource(String name) {
    return null;
  }

  @Override
  public void publishMetricsNow() {}

  @Override
  public boolean shutdown() {
    return true;
  }

  @Override
  public void start() {}

  @Override
  public void stop() {}

  @Override
  public void startMetricsMBeans() {}

  @Override
  public void stopMetricsMBeans() {}

  @Override
  public String currentConfig() {
    return "";
  }
}
