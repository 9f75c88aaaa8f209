package io.mrspec.launcher.run.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import java.io.File;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.client.CreateEncryptionZoneFlag;
import org.apache.hadoop.hdfs.client.HdfsAdmin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** It starts an HDFS of its own, since the shared one has no keys. */
class EncryptionZoneTest {
  @Test
  void aZoneStaysOneAndItsResultIsEncrypted(@TempDir File folder) throws Exception {
    Workbench bench = new Workbench(folder.toPath());
    Configuration conf = new Configuration();
    conf.set(
        CommonConfigurationKeysPublic.HADOOP_SECURITY_KEY_PROVIDER_PATH,
        "jceks://file" + new File(folder, "keys.jks"));
    try (MiniDFSCluster cluster =
        new MiniDFSCluster.Builder(conf, new File(folder, "hdfs")).build()) {
      KeyProvider keys = cluster.getNamesystem().getProvider();
      keys.createKey("key", KeyProvider.options(conf));
      keys.flush();
      DistributedFileSystem hdfs = cluster.getFileSystem();
      Path zone = hdfs.makeQualified(new Path("/zone"));
      hdfs.mkdirs(zone);
      new HdfsAdmin(cluster.getURI(), conf)
          .createEncryptionZone(zone, "key", EnumSet.of(CreateEncryptionZoneFlag.PROVISION_TRASH));

      for (String word : List.of("old", "new")) {
        Pipeline.of("word-count")
            .input(new File(folder, bench.write("in.txt", word)).getPath())
            .output(zone.toString())
            .overwrite()
            .run();
      }

      Path part = new Path(zone, "part-r-00000");
      assertThat(hdfs.getEZForPath(part).getPath()).isEqualTo("/zone");
      assertThat(hdfs.getFileStatus(part).isEncrypted()).isTrue();
      try (InputStream in = hdfs.open(part)) {
        assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("new\t1\n");
      }
      assertThat(hdfs.listStatus(zone))
          .extracting(file -> file.getPath().getName())
          .containsExactly(".Trash", "_SUCCESS", "_report.html", "_run.json", "part-r-00000");

      // HDFS can't join encrypted files, so these parts are copied.
      String table = "n\n" + "1\n2\n3\n".repeat(20);
      Path file = new Path(zone, "one.csv");
      Pipeline.of("select")
          .input(new File(folder, bench.write("in.csv", table)).getPath())
          .output(file.toString())
          .set("mapreduce.input.fileinputformat.split.maxsize", "50")
          .run();
      assertThat(hdfs.getFileStatus(file).isEncrypted()).isTrue();
      try (InputStream in = hdfs.open(file)) {
        assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(table);
      }
    }
  }
}
