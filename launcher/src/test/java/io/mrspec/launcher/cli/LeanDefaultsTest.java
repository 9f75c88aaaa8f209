package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeanDefaultsTest {
  @ParameterizedTest
  @ValueSource(strings = {"core-default.xml", "mapred-default.xml", "yarn-default.xml"})
  void keepsEverySetting(String resource) throws IOException {
    Configuration whole = new Configuration(false);
    whole.addResource(resource);
    Configuration lean = new Configuration(false);
    lean.addResource(new ByteArrayInputStream(LeanDefaults.lean(resource)));

    assertThat(lean).hasSizeGreaterThan(100).containsExactlyInAnyOrderElementsOf(whole);
    assertThat(new String(LeanDefaults.lean(resource), UTF_8)).doesNotContain("<description>");
  }
}
