package io.mrspec.launcher.testing;

import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Supplies a {@link MiniCluster} to each test, constructor or lifecycle method that takes one. The
 * servers start when the first asks, and stop when the last test has ended.
 */
public final class MiniClusterExtension implements ParameterResolver {
  private static final ExtensionContext.Namespace OWN =
      ExtensionContext.Namespace.create(MiniClusterExtension.class);

  /** So that a constructor gets its test's folder, not one that the class's tests share. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == MiniCluster.class;
  }

  @Override
  public MiniCluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
    // With several forks, Maven gives each class a root of its own, but each fork one session.
    Servers servers =
        context
            .getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, OWN)
            .getOrComputeIfAbsent(Servers.class, unused -> start(), Servers.class);
    return context
        .getStore(OWN)
        .getOrComputeIfAbsent(
            context.getUniqueId(),
            unused -> new MiniCluster(servers.clientConf()),
            MiniCluster.class);
  }

  private static Servers start() {
    try {
      return new Servers(new JobConf());
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new ParameterResolutionException(
          "the mini cluster did not start; it needs hadoop-minicluster and mockito-core on the class path, and Java started with --add-opens=java.base/java.lang=ALL-UNNAMED",
          e);
    }
  }
}
