package io.mrspec.launcher.benchmark;

import io.mrspec.launcher.testing.BenchmarkCluster;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileUtil;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "cluster",
    description = "Race three pipelines against stock jobs on the mini cluster.")
final class ClusterCommand implements Callable<Integer> {
  @ParentCommand Race race;

  @Override
  public Integer call() throws IOException, InterruptedException {
    race.startTable("Job | mrspec, s | Stock Hadoop, s | Ratio");
    org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.OFF);
    try (BenchmarkCluster servers = new BenchmarkCluster()) {
      ClusterRace cluster = new ClusterRace(servers.view(), race.folder);
      for (ClusterRace.Entry entry : ClusterRace.ENTRIES) {
        if (race.wants(entry.name())) {
          run(cluster, entry);
        }
      }
    }
    return 0;
  }

  private void run(ClusterRace cluster, ClusterRace.Entry entry)
      throws IOException, InterruptedException {
    cluster.load(
        entry,
        FileUtil.listFiles(Storage.PLAIN.folder(entry.data(), race.megabytes, race.folder))[0]);
    double[] ourSeconds = new double[race.runs];
    double[] theirSeconds = new double[race.runs];
    for (int run = 0; run < race.runs; run++) {
      ourSeconds[run] =
          Timed.run(cluster.ours(entry, race.mrspec.getAbsolutePath()), "", race.log).seconds();
      theirSeconds[run] = Timed.run(cluster.stock(entry), "", race.log).seconds();
    }
    cluster.requireSameAnswers(entry);
    Race.printRow(entry.name(), ourSeconds, theirSeconds);
  }
}
