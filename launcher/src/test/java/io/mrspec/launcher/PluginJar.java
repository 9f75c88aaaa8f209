package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import javax.tools.ToolProvider;

/** Builds a plugin whose classes are on no class path but their own jar's. */
public final class PluginJar {
  /** The plugin's one pipeline, which writes its greeting before each line. */
  public static final String PIPELINE = "greet";

  private static final String PLUGIN =
      """
      package PACKAGE;
      import io.mrspec.core.plugin.*;
      import java.util.List;
      import org.apache.hadoop.io.*;
      import org.apache.hadoop.mapreduce.Mapper;
      public class Greetings implements Plugin {
        public List<Part> parts() { return List.of(Part.of("greeter", Greeter.class, "Greets")); }
        public List<String> pipelines() { return List.of("greet"); }
        public Greetings() throws java.io.IOException {
          String trace = System.getenv("GREETINGS_TRACE");
          if (trace != null) new java.io.File(trace).createNewFile();
        }

        public static class Greeter extends Mapper<LongWritable, Text, Text, Text> {
          protected void map(LongWritable offset, Text line, Context context)
              throws java.io.IOException, InterruptedException {
            if (line.getLength() == 0) System.exit(0);
            context.write(new Text(com.google.common.base.Strings.greeting()), line);
          }
        }
      }
      """;

  /** Hadoop brings a class of this name, which has no such method. */
  private static final String OWN_GUAVA =
      """
      package com.google.common.base;
      public class Strings { public static String greeting() { return "hello"; } }
      """;

  private PluginJar() {}

  /** Makes {@code NAME.jar} in a folder, with the plugin in the package {@code NAME}. */
  public static File build(File folder, String name) throws IOException {
    File classes = new File(folder, name + "-classes");
    Workbench bench = new Workbench(classes.toPath());
    bench.write("META-INF/services/io.mrspec.core.plugin.Plugin", name + ".Greetings\n");
    bench.write(name + "/greet.yaml", "{name: greet, jobs: [{name: greet, mapper: greeter}]}");
    File plugin = new File(classes, bench.write("Greetings.java", PLUGIN.replace("PACKAGE", name)));
    File guava = new File(classes, bench.write("Strings.java", OWN_GUAVA));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-d",
                    classes.getPath(),
                    plugin.getPath(),
                    guava.getPath()))
        .isZero();
    File jar = new File(folder, name + ".jar");
    assertThat(
            java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.getPath(), "-C", classes.getPath(), "."))
        .isZero();
    return jar;
  }
}
