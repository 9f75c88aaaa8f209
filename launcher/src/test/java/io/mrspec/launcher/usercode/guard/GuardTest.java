package io.mrspec.launcher.usercode.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import fixtures.guard.Deeds;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class GuardTest {
  private @TempDir File own;
  private @TempDir File outside;
  private ServerSocketChannel server;
  private Guard guard;

  @BeforeEach
  void open() throws IOException {
    Files.writeString(new File(own, "old").toPath(), "x");
    Files.writeString(new File(outside, "old").toPath(), "x");
    server = ServerSocketChannel.open();
    server
        .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
        .configureBlocking(false);
    guard = new Guard(own, conf -> {});
  }

  @AfterEach
  void close() throws IOException {
    server.close();
  }

  static String[] onFiles() {
    return """
        writer printer random channel string copy delete rename mkdir temporaryThere reference bound
        constructor reflection pool awaited swallowed hadoop context sequence map format commons
        guava jackson"""
        .split("\\s", -1);
  }

  @ParameterizedTest
  @MethodSource("onFiles")
  void aFileOutsideTheTasksFolderIsLeftAlone(String deed) throws IOException {
    List<String> lines = stopOf(deed, outside).lines().toList();

    assertThat(lines.get(0)).contains("Deeds", " would have ").doesNotContain(outside.getPath());
    assertThat(lines.get(1)).contains(outside.getPath());
  }

  @ParameterizedTest
  @MethodSource("onFiles")
  void theSameIsAllowedInsideIt(String deed) throws Exception {
    perform(deed, own, Optional.of(guard));

    assertThat(List.of(own.list())).isNotEqualTo(List.of("old"));
    guard.close();
  }

  @Test
  void aPathThatClimbsOutIsOutside() throws IOException {
    assertThat(stopOf("writer", new File(own, "../" + outside.getName()))).contains("written");
  }

  @ParameterizedTest
  @CsvSource({
    "handler, opened a log",
    "appender, opened a log",
    "socket, opened a connection",
    "socketChannel, opened a connection",
    "url, opened a connection",
    "http, opened a connection",
    "apacheHttp, opened a connection",
    "jdbc, opened a connection",
    "dataSource, opened a connection",
    "handle, made a method handle",
    "unreflected, made a method handle",
    "generated, loaded code",
    "ownLoader, loaded code",
    "builder, started a process",
    "exec, started a process",
    "shell, started a process"
  })
  void nothingElseIsReachedEither(String deed, String says) throws IOException {
    assertThat(stopOf(deed, outside)).startsWith("fixtures.guard.Deeds would have " + says);
  }

  @Test
  void readingAndTemporaryFilesAreAllowed() throws Exception {
    perform("reads", outside, Optional.of(guard));
    File temporary = (File) deeds(Optional.of(guard)).getMethod("writeTemporary").invoke(null);
    assertThat(temporary).hasContent("x");
    guard.close();

    assertThat(temporary.getParentFile()).doesNotExist();
  }

  @Test
  void aRealTaskIsNotStopped() throws Exception {
    perform("writer", outside, Optional.empty());

    assertThat(outside.list()).containsOnly("old", "new");
  }

  @ParameterizedTest
  @CsvSource({
    "exit, Runtime.exit",
    "halt, Runtime.halt",
    "exitReference, System.exit",
    "haltReference, Runtime.halt"
  })
  void noTaskEndsTheProcess(String deed, String call) {
    assertThatThrownBy(() -> perform(deed, outside, Optional.empty()))
        .hasRootCauseMessage("it called " + call + "(3)");
  }

  private String stopOf(String deed, File folder) throws IOException {
    var unused = catchThrowable(() -> perform(deed, folder, Optional.of(guard)));
    Throwable stop = catchThrowable(guard::close);

    assertThat(Thread.interrupted()).isFalse();
    assertThat(outside.list()).containsExactly("old");
    assertThat(server.accept()).isNull();
    assertThat(stop).isNotNull();
    return StoppedException.in(stop).orElseThrow().reason();
  }

  private void perform(String deed, File folder, Optional<Guard> watching) throws Exception {
    deeds(watching)
        .getMethod("perform", String.class, File.class, int.class)
        .invoke(null, deed, folder, server.socket().getLocalPort());
  }

  private static Class<?> deeds(Optional<Guard> watching) throws ClassNotFoundException {
    Configuration conf = new Configuration(false);
    TaskSettings.setClassPath(conf, List.of(UserCode.locationOf(Deeds.class)));
    UserClassLoader.install(conf, watching);
    return conf.getClassLoader().loadClass(Deeds.class.getName());
  }
}
