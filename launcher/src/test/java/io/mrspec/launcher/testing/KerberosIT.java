package io.mrspec.launcher.testing;

import static net.bytebuddy.matcher.ElementMatchers.any;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static org.assertj.core.api.Assertions.assertThat;

import fixtures.cluster.Attempts;
import io.mrspec.launcher.Installed;
import io.mrspec.launcher.Installed.Outcome;
import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.TimeUnit;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.MemberSubstitution;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.pool.TypePool;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.client.KrbConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The package against a cluster with Kerberos. Hadoop's login is static, so this class needs its
 * own JVM.
 */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class KerberosIT {
  private static final String USER = System.getProperty("user.name");
  private static final String PASSWORD = "of-this-test";

  @TempDir static File folder;
  private static MiniKdc kdc;
  private static Servers servers;
  private static MiniDFSCluster otherHdfs;
  private static MiniCluster cluster;

  @BeforeAll
  static void start() throws Exception {
    serveMapOutputWithoutNativeCode();
    kdc =
        new MiniKdc(MiniKdc.createConf(), Files.createTempDirectory(folder.toPath(), "").toFile());
    kdc.start();
    File keytab = new File(folder, "servers.keytab");
    kdc.createPrincipal(keytab, USER + "/localhost", "HTTP/localhost");
    kdc.createPrincipal(USER, PASSWORD);
    Configuration secure = secure(keytab);
    UserGroupInformation.setConfiguration(secure);
    servers = new Servers(secure);
    otherHdfs =
        new MiniDFSCluster.Builder(new Configuration(secure), new File(folder, "other")).build();
    Configuration client = servers.clientConf();
    for (String key :
        List.of(
            MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS,
            MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS,
            MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS)) {
      client.set(key, client.get(key) + " -Djava.security.krb5.conf=" + kdc.getKrb5conf());
    }
    cluster = new MiniCluster(client);
    cluster.writeConfFolder(new File(folder, "conf").toPath());
  }

  @AfterAll
  static void stop() {
    org.apache.hadoop.io.IOUtils.closeStreams(
        () -> servers.close(), () -> otherHdfs.close(), kdc::stop);
  }

  @Test
  void eachJobHasItsOwnTokensAndReadsAnotherNameNodeAndShuffles() throws Exception {
    Path input = new Path(otherHdfs.getURI() + "/in.txt");
    try (OutputStream out = otherHdfs.getFileSystem().create(input)) {
      out.write("secret\n".getBytes(StandardCharsets.UTF_8));
    }
    Files.writeString(
        new File(folder, "spec.yaml").toPath(),
        """
        name: secure
        jobs:
          - {name: first, mapper: fixtures.cluster.Attempts.Tokens, reducers: 0}
          - {name: second, mapper: fixtures.cluster.Attempts.Tokens, reducers: 1}
        """);

    Outcome outcome =
        mrspec(
            kinit(),
            "run spec.yaml --conf conf --no-check -D mapreduce.job.ubertask.enable=true"
                + " -D second:mapreduce.job.ubertask.enable=false --jars '%s' -i %s -o %s"
                    .formatted(UserCode.locationOf(Attempts.class), input, cluster.path("out")));

    assertThat(outcome.status()).as(outcome.text()).isZero();
    List<String> lines = cluster.lines(new Path(cluster.path("out")));
    assertThat(lines).hasSize(1);
    assertThat(cluster.fileSystem().exists(new Path(cluster.path("out/part-r-00000")))).isTrue();
    assertThat(lines.get(0).strip().split(" ", -1))
        .hasSize(3)
        .startsWith("secret")
        .doesNotHaveDuplicates();
  }

  @Test
  void withoutATicketTheAdviceIsKinit() throws Exception {
    Outcome outcome = mrspec(new File(folder, "none"), "run word-count --conf conf -i /a -o /b");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.text()).contains("wants a Kerberos ticket", "kinit");
  }

  /**
   * Under Kerberos a node manager asks Hadoop's native library who owns each file that it serves.
   * There is none here, so this process goes without that one check. Containers are not changed.
   */
  private static void serveMapOutputWithoutNativeCode() throws IllegalAccessException {
    var classes = ClassFileLocator.ForClassLoader.of(Text.class.getClassLoader());
    new ByteBuddy()
        .redefine(
            TypePool.Default.of(classes).describe("org.apache.hadoop.io.SecureIOUtils").resolve(),
            classes)
        .visit(MemberSubstitution.relaxed().method(named("isSecurityEnabled")).stub().on(any()))
        .make()
        .load(
            Text.class.getClassLoader(),
            ClassLoadingStrategy.UsingLookup.of(
                MethodHandles.privateLookupIn(Text.class, MethodHandles.lookup())));
  }

  private static Outcome mrspec(File tickets, String arguments) throws Exception {
    ProcessBuilder shell = Installed.shell("mrspec " + arguments + " 2>&1", folder, folder);
    shell.environment().put("KRB5CCNAME", tickets.getPath());
    shell
        .environment()
        .put(
            "MRSPEC_OPTS",
            "-XX:TieredStopAtLevel=1 -Djava.security.krb5.conf=" + kdc.getKrb5conf());
    return Outcome.of(shell.start());
  }

  private static File kinit() throws Exception {
    KrbClient client = new KrbClient(new KrbConfig());
    client.setKdcRealm(kdc.getRealm());
    client.setKdcHost(kdc.getHost());
    client.setKdcTcpPort(kdc.getPort());
    client.setAllowUdp(false);
    client.init();
    File tickets = new File(folder, "tickets");
    client.storeTicket(client.requestTgt(USER + "@" + kdc.getRealm(), PASSWORD), tickets);
    return tickets;
  }

  private static Configuration secure(File keytab) {
    Configuration conf = new Configuration();
    String principal = USER + "/localhost@" + kdc.getRealm();
    conf.set("hadoop.security.authentication", "kerberos");
    conf.set("hadoop.security.auth_to_local", "RULE:[1:$1]\nRULE:[2:$1]");
    for (String server : List.of("dfs.namenode", "dfs.datanode")) {
      conf.set(server + ".kerberos.principal", principal);
      conf.set(server + ".keytab.file", keytab.getPath());
    }
    for (String server :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      conf.set(server + ".principal", principal);
      conf.set(server + ".keytab", keytab.getPath());
    }
    conf.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + kdc.getRealm());
    conf.setBoolean("dfs.block.access.token.enable", true);
    conf.setBoolean("ignore.secure.ports.for.testing", true);
    return conf;
  }
}
