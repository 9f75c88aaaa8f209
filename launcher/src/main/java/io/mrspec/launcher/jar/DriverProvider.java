package io.mrspec.launcher.jar;

import io.mrspec.launcher.job.TaskSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop asks its providers, in the order of the class path, where a job is to go. This one answers
 * only while {@code mrspec jar} runs a driver.
 */
public final class DriverProvider extends ClientProtocolProvider {
  @Override
  public @Nullable ClientProtocol create(Configuration conf) throws IOException {
    Optional<Driver> driver = Driver.running();
    return driver.isEmpty() ? null : DriverClient.create(driver.get(), conf).orElse(null);
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf)
      throws IOException {
    // The local runner has no address.
    return TaskSettings.isLocal(conf) ? null : create(conf);
  }

  /** A job's client stays open, since the driver may ask about the job through any other. */
  @Override
  public void close(ClientProtocol client) {}
}
