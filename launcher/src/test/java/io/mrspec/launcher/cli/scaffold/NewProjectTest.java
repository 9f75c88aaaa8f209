package io.mrspec.launcher.cli.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Workbench;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NewProjectTest {
  @TempDir Path folder;

  @Test
  void runsWithNoBuildAndHasTestsThatCompile() throws Exception {
    new NewProject(folder).write();
    Workbench bench = new Workbench(folder);

    bench.pipeline("pipeline.yaml").input("requests.csv").run();

    assertThat(bench.output())
        .containsExactly(
            "page,requests,slowest", "/about,1,15", "/cart,2,410", "/home,2,120", "/search,2,1210");
    bench.pipeline("pipeline.yaml").test().requirePassed();
    compile("target");
  }

  @ParameterizedTest
  @CsvSource({"My Jobs, my-jobs", "'<a>&${b} \"c\"', a-b-c", "-2024 logs!, logs", "***, my-plugin"})
  void takesASafeNameFromAnyFolder(String folderName, String name) throws Exception {
    NewProject project = new NewProject(folder.resolve("above").resolve(folderName));
    project.write();

    File pom = folder.resolve("above").resolve(folderName).resolve("pom.xml").toFile();
    var document = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(pom);
    assertThat(document.getElementsByTagName("artifactId").item(0).getTextContent())
        .isEqualTo(name);
    assertThat(document.getElementsByTagName("repository").getLength()).isZero();
  }

  @Test
  void refusesAFileAndAFolderThatIsNotEmpty() throws IOException {
    Path file = Files.writeString(folder.resolve(".hidden"), "mine");
    assertThatThrownBy(new NewProject(folder)::write)
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("not empty");
    assertThatThrownBy(new NewProject(file)::write)
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("not a folder");
    assertThat(new Workbench(folder).names("")).containsExactly(".hidden");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "it's $(a) `b` \"c\"", "-", "~", "a\nb"})
  void theShellChangesToAFolderOfAnyName(String name) throws Exception {
    Files.writeString(Files.createDirectory(folder.resolve(name)).resolve("mark"), "here");
    Process shell =
        new ProcessBuilder("bash", "-c", ShellCommands.changeTo(name) + " && cat mark")
            .directory(folder.toFile())
            .start();
    assertThat(shell.getInputStream()).hasContent("here");
  }

  /** Compiles the plugin and its tests. */
  private void compile(String target) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                folder.resolve(target).toString()));
    try (Stream<Path> files = Files.walk(folder)) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertThat(status).as(errors.toString(UTF_8)).isZero();
  }
}
