package io.mrspec.launcher.start;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.GeneratorAdapter;
import org.apache.xbean.asm9.commons.Method;
import org.apache.xbean.asm9.tree.ClassNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the start jar holds must mean the same as the libraries' own files. */
class StartJarTest {
  @TempDir static Path folder;

  private static URLClassLoader quick;
  private static URLClassLoader stock;

  /** Hadoop's defaults as one loader's Hadoop has them. */
  public static final class Defaults implements Supplier<Map<String, String>> {
    @Override
    public Map<String, String> get() {
      Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
      return settingsOf(new JobConf(), true);
    }
  }

  @BeforeAll
  static void write() throws IOException {
    Map<String, byte[]> files = new TreeMap<>(DefaultSettings.files());
    files.putAll(LibraryClasses.files());
    for (var file : files.entrySet()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(new File(entry).toURI().toURL());
    }
    stock = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    path.add(0, folder.toUri().toURL());
    quick = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  @AfterAll
  static void close() throws IOException {
    quick.close();
    stock.close();
  }

  @Test
  void hadoopFindsEveryDefaultWithoutReadingItsXml() throws Exception {
    Files.writeString(folder.resolve("yarn-default.xml"), "not XML");

    assertThat(defaultsIn(quick)).hasSizeGreaterThan(900).isEqualTo(defaultsIn(stock));
  }

  @Test
  void aProgramsOwnFileOfDefaultsIsParsed(@TempDir Path own) throws Exception {
    URL file = own.resolve("core-default.xml").toUri().toURL();
    var readerOf =
        quick.loadClass(DefaultSettings.class.getName()).getMethod("readerOf", URL.class);

    assertThat(readerOf.invoke(null, file)).isNull();
  }

  /** A newer Hadoop may have moved the calls. */
  @ParameterizedTest
  @ValueSource(strings = {"mapred/LocalJobRunner$Job", "mapreduce/JobSubmitter"})
  void hadoopWritesItsJobFilesThroughOurs(String name) throws Exception {
    String type = "org/apache/hadoop/" + name;

    assertThat(new String(Files.readAllBytes(folder.resolve(type + ".class")), UTF_8))
        .contains(Type.getInternalName(JobFile.class))
        .doesNotContain("makeConcatWithConstants");
    assertThat(Class.forName(type.replace('/', '.'), true, quick).getMethods()).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "", " a ", "<a&b]]>\"'", "${user.name}", "\t", "a\r\nb", "é中😀"})
  void aJobFileIsReadAsHadoopsOwnIs(String value) throws IOException {
    JobConf conf = new JobConf();
    String site = "<configuration><property name='fixed' value='1' final='true'/></configuration>";
    conf.addResource(Files.writeString(folder.resolve("a-default.xml"), site).toUri().toURL());
    conf.set("own", value);
    conf.set("mapred.job.name", value);
    conf.set("io.file.buffer.size", value);
    conf.unset("mapreduce.task.timeout");
    ByteArrayOutputStream ours = new ByteArrayOutputStream();
    ByteArrayOutputStream hadoops = new ByteArrayOutputStream();
    JobFile.write(conf, ours);
    conf.writeXml(hadoops);

    assertThat(settingsIn(ours)).containsKey("fixed").isEqualTo(settingsIn(hadoops));
    assertThat(ours.size() < hadoops.size() / 10).isEqualTo(value.matches("[ -~]*"));
  }

  @Test
  void aClusterGetsEveryDefault() throws IOException {
    JobConf conf = new JobConf();
    conf.set("mapreduce.framework.name", "yarn");
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    JobFile.write(conf, written);

    assertThat(written.toString(UTF_8)).contains("<name>mapreduce.task.timeout</name>");
  }

  @Test
  void joinsEveryKindOfValueAsJavaDoes() throws Exception {
    Method join =
        Method.getMethod("String join(long, char, byte, boolean, Object, double, String)");
    ClassNode type = new ClassNode();
    type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Joining", null, "java/lang/Object", null);
    var code =
        new GeneratorAdapter(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, join, null, null, type);
    code.loadArgs();
    Handle unlinkable =
        new Handle(Opcodes.H_INVOKESTATIC, "None", "makeConcatWithConstants", "()V", false);
    code.invokeDynamic("join", join.getDescriptor(), unlinkable, "<\1\1 \1\1\1, \1\1");
    code.returnValue();
    code.endMethod();
    Concatenations.unlink(type);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    type.accept(writer);
    Files.write(folder.resolve("Joining.class"), writer.toByteArray());

    var joining =
        org.apache.commons.lang3.reflect.MethodUtils.getMatchingAccessibleMethod(
            quick.loadClass("Joining"),
            "join",
            long.class,
            char.class,
            byte.class,
            boolean.class,
            Object.class,
            double.class,
            String.class);
    assertThat(joining.invoke(null, 5L, 'c', (byte) -1, true, null, 0.5, "s"))
        .isEqualTo("<5c -1truenull, 0.5s");
  }

  @Test
  void anOldClassGetsStackMaps() throws IOException {
    byte[] renewed = Files.readAllBytes(folder.resolve("org/apache/log4j/Level.class"));

    assertThat(new String(renewed, UTF_8)).contains("StackMapTable");
  }

  @SuppressWarnings("unchecked")
  private static Map<String, String> defaultsIn(ClassLoader loader) throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try {
      Object defaults = loader.loadClass(Defaults.class.getName()).getConstructor().newInstance();
      return ((Supplier<Map<String, String>>) defaults).get();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static Map<String, String> settingsIn(ByteArrayOutputStream file) throws IOException {
    Path written = Files.write(folder.resolve("job.xml"), file.toByteArray());
    return settingsOf(new JobConf(written.toString()), false);
  }

  static Map<String, String> settingsOf(Configuration conf, boolean withAllSources) {
    Map<String, String> settings = new TreeMap<>();
    for (var setting : conf) {
      List<String> sources = List.of(conf.getPropertySources(setting.getKey()));
      settings.put(
          setting.getKey(),
          List.of(
                  setting.getValue(),
                  conf.getFinalParameters().contains(setting.getKey()),
                  withAllSources ? sources : sources.get(0))
              .toString());
    }
    return settings;
  }
}
