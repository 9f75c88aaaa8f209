package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FrameNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartJarTest {
  @ParameterizedTest
  @ValueSource(strings = {"core-default.xml", "mapred-default.xml", "yarn-default.xml"})
  void keepsEverySetting(String resource) throws IOException {
    Configuration whole = new Configuration(false);
    whole.addResource(resource);
    Configuration lean = new Configuration(false);
    lean.addResource(new ByteArrayInputStream(StartJar.lean(resource)));

    assertThat(lean).hasSizeGreaterThan(100).containsExactlyInAnyOrderElementsOf(whole);
    assertThat(new String(StartJar.lean(resource), UTF_8)).doesNotContain("<description>");
  }

  @Test
  void addsStackMapsToAnOldClassAndLeavesANewOneAlone() throws Exception {
    byte[] renewed = StartJar.renewed("org.apache.log4j.Level").orElseThrow();
    ClassNode parsed = new ClassNode();
    new ClassReader(renewed).accept(parsed, 0);

    assertThat(parsed.version).isEqualTo(Opcodes.V1_6);
    assertThat(parsed.methods.stream().flatMap(method -> Stream.of(method.instructions.toArray())))
        .hasAtLeastOneElementOfType(FrameNode.class);
    assertThat(StartJar.renewed(Main.class.getName())).isEmpty();
  }
}
