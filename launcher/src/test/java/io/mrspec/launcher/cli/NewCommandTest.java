package io.mrspec.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewCommandTest {
  private final StringWriter printed = new StringWriter();

  @Test
  void printsTheCommandsThatRunTheProjectAndThenRefusesItsFolder(@TempDir File folder) {
    Commands commands = new Commands(new PrintWriter(printed), new PrintWriter(printed), folder);

    assertThat(commands.execute("new", "my jobs")).isZero();
    assertThat(new File(folder, "my jobs/pom.xml")).isFile();
    assertThat(printed.toString())
        .contains("cd 'my jobs'", " run pipeline.yaml -i requests.csv -o -");

    assertThat(commands.execute("new", "my jobs")).isEqualTo(Commands.WRONG);
    assertThat(printed.toString()).contains("my jobs is not empty");
  }
}
