package io.mrspec.launcher.runtime.engine;

import java.lang.reflect.Field;
import java.util.List;
import org.apache.hadoop.metrics2.MetricsSink;
import org.apache.hadoop.metrics2.MetricsSource;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.metrics2.lib.MetricsAnnotations;
import org.apache.hadoop.metrics2.lib.MetricsRegistry;
import org.apache.hadoop.metrics2.lib.MutableMetric;
import org.jspecify.annotations.Nullable;

/**
 * A metrics system that publishes nothing. Hadoop's own starts JMX, for which a command has no use.
 */
public final class NoMetrics extends MetricsSystem {
  /** Their fields are filled by type, since the first annotation that is read costs 15 ms. */
  private static final List<String> OF_EVERY_RUN =
      List.of(
          "org.apache.hadoop.security.UserGroupInformation$UgiMetrics",
          "org.apache.hadoop.mapred.LocalJobRunnerMetrics");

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
    // The source's owner will count in its annotated fields.
    if (!OF_EVERY_RUN.contains(source.getClass().getName())) {
      MetricsAnnotations.newSourceBuilder(source);
      return source;
    }
    MetricsRegistry unread = new MetricsRegistry("unread");
    for (Field field : source.getClass().getDeclaredFields()) {
      MutableMetric metric = newMetric(field, unread);
      if (metric != null) {
        try {
          field.setAccessible(true);
          field.set(source, metric);
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return source;
  }

  private static @Nullable MutableMetric newMetric(Field field, MetricsRegistry registry) {
    String name = field.getName();
    return switch (field.getType().getSimpleName()) {
      case "MutableRate" -> registry.newRate(name);
      case "MutableCounterInt" -> registry.newCounter(name, name, 0);
      case "MutableGaugeInt" -> registry.newGauge(name, name, 0);
      case "MutableGaugeLong" -> registry.newGauge(name, name, 0L);
      default -> null;
    };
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
