package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's libraries beside the package's, where the tests' own class path hides nothing. */
class LibrariesIT {
  @TempDir File temporary;
  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) throws Exception {
    bench = new Workbench(folder.toPath());
    bench.write("in.txt", "b a b c\n");
  }

  @Test
  void hadoopsDatabaseFormatsFindADriverInTheUsersJarsAndWriteEachRowOnce() throws Exception {
    String settings =
        """
        conf:
          mapreduce.jdbc.driver.class: org.h2.Driver
          mapreduce.jdbc.url: jdbc:h2:%s/db;INIT=create table if not exists counts(word text, times int)
        """
            .formatted(bench.folder());
    bench.write(
        "store.yaml",
        settings
            + """
            jobs:
              - mapper: org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper
                reducer: fixtures.libraries.Counts.Counting
                reducers: 2
                configure: fixtures.libraries.Counts.Store
            """);
    bench.write(
        "load.yaml", settings + "jobs: [{configure: fixtures.libraries.Counts.Load, reducers: 0}]");
    String jars =
        " --jars '%s,%s'"
            .formatted(UserCode.locationOf(getClass()), UserCode.locationOf(org.h2.Driver.class));

    Installed.Outcome outcome =
        finish(
            "mrspec run store.yaml -i in.txt -o stored%s && mrspec run load.yaml -o out%s"
                .formatted(jars, jars));

    assertThat(outcome.status()).as(outcome.text()).isZero();
    assertThat(bench.output()).containsExactly("0\ta 1", "1\tb 2", "2\tc 1");
  }

  @Test
  void aClassThatWasBuiltAgainstAnotherGuavaIsToldOfTheClash() throws Exception {
    PluginJar.build(bench.folder().toFile(), "acme");

    Installed.Outcome outcome =
        finish("rm -r acme-classes/com; mrspec run greet -i in.txt -o out --jars acme-classes");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.text())
        .contains(
            "Two versions of a library clash: com.google.common.base.Strings is in mrspec's guava-",
            "Add the version that your code was built against to --jars");
  }

  private Installed.Outcome finish(String command) throws Exception {
    return Installed.Outcome.of(
        Installed.shell(command, bench.folder().toFile(), temporary)
            .redirectErrorStream(true)
            .start());
  }
}
