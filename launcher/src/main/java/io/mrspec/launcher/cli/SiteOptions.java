package io.mrspec.launcher.cli;

import io.mrspec.launcher.plan.Site;
import java.io.File;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where jobs run. */
final class SiteOptions {
  @Option(
      names = "--conf",
      paramLabel = "DIR",
      description = "A Hadoop configuration folder: run where it says. Default: HADOOP_CONF_DIR.")
  @Nullable String confFolder;

  @Option(names = "--local", description = "Run in this process, whatever HADOOP_CONF_DIR says.")
  boolean local;

  Optional<File> folder(Commands commands) {
    String folder =
        confFolder != null ? confFolder : System.getenv().getOrDefault("HADOOP_CONF_DIR", "");
    return local || (folder.isEmpty() && confFolder == null)
        ? Optional.empty()
        : Optional.of(commands.workingFolder().toPath().resolve(folder).toFile());
  }

  Optional<Configuration> site(Commands commands) {
    return !local && confFolder == null && commands.toolSite().isPresent()
        ? commands.toolSite()
        : folder(commands).map(Site::read);
  }
}
