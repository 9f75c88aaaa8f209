package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the start script makes and keeps, seen from a Java that only notes how it was called. */
class StartScriptIT {
  private static final String JAVA =
      """
      #!/usr/bin/env bash
      for word; do
        case $word in
          -XshowSettings:*) echo "    java.home = $ITS_HOME" >&2 ;;
          -XX:AOTCacheOutput=* | -XX:SharedArchiveFile=*new-*) echo classes >"${word#*=}" ;;
          *.StartJar) echo made >>"$LOG"; [[ ! -e $LOG.full ]] || exit 1; echo jar >"${!#}" ;;
          *.Main) echo "$*" ;;
        esac
      done
      """;

  @TempDir Path folder;
  @TempDir File temporary;

  @BeforeEach
  void install() throws Exception {
    Files.writeString(Files.createDirectories(folder.resolve("jdk/bin")).resolve("java"), JAVA);
    shell(
        """
        chmod +x jdk/bin/java && mkdir -p home/bin home/lib && cp "$(type -P mrspec)" home/bin &&
        touch -t 202001010000 home/lib/{mrspec-launcher-1,library}.jar home/lib""");
  }

  @Test
  void makesItsFilesOnceEvenIfALibraryIsFromTheFuture() throws Exception {
    shell("touch -t 209901010000 home/lib/library.jar");

    assertThat(start("")).contains("-XX:AOTCache=");
    assertThat(start("")).contains("-XX:AOTCache=");
    assertThat(folder.resolve("log")).hasContent("made");
  }

  @Test
  void makesThemAnewForALibraryThatIsOverwrittenOrReplacedByAnOlderFile() throws Exception {
    start("");
    shell("sleep 1 && echo patched >home/lib/library.jar");
    start("");
    shell("sleep 1 && touch -t 201901010000 old && mv old home/lib/library.jar");
    start("");
    start("");

    assertThat(folder.resolve("log")).hasContent("made\nmade\nmade");
  }

  @Test
  void startsWithoutOutdatedFilesThatItCannotRenew() throws Exception {
    start("ITS_HOME=elsewhere");
    shell("touch log.full home/lib/mrspec-launcher-1.jar");

    assertThat(start("")).contains("Main").doesNotContain("class-data");
  }

  @Test
  void givesAWrapperNoOptionThatAnOlderJavaWouldRefuse() throws Exception {
    assertThat(start("ITS_HOME=elsewhere"))
        .contains("-XX:SharedArchiveFile=")
        .doesNotContain("AOT");
  }

  @Test
  void choosesNoCollectorIfAnyOfJavasVariablesHas() throws Exception {
    for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      assertThat(start(variable + "=-XX:+UseG1GC")).contains("Main").doesNotContain("GC ");
    }
  }

  private String start(String variables) throws IOException, InterruptedException {
    return shell(
        "JAVA_HOME=$PWD/jdk ITS_HOME=$PWD/jdk LOG=$PWD/log " + variables + " home/bin/mrspec list");
  }

  private String shell(String command) throws IOException, InterruptedException {
    Installed.Outcome outcome =
        Installed.Outcome.of(
            Installed.shell(command, folder.toFile(), temporary).redirectErrorStream(true).start());
    assertThat(outcome.status()).as(outcome.text()).isZero();
    return outcome.text();
  }
}
