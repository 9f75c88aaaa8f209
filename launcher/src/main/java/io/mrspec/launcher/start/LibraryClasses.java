package io.mrspec.launcher.start;

import io.mrspec.launcher.plan.ClassNames;
import io.mrspec.launcher.plan.UserCode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.InsnList;
import org.apache.xbean.asm9.tree.InsnNode;
import org.apache.xbean.asm9.tree.JumpInsnNode;
import org.apache.xbean.asm9.tree.LabelNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.apache.xbean.asm9.tree.VarInsnNode;

/** The libraries' classes that the start jar has in a quicker form. */
final class LibraryClasses {
  /**
   * Of the libraries that every run uses and that were compiled for Java 5. With no stack maps,
   * Java verifies their classes anew at each start.
   */
  private static final List<Class<?>> OF_OLD_JARS =
      List.of(picocli.CommandLine.class, org.apache.log4j.Logger.class, org.slf4j.Logger.class);

  private static final String CONFIGURATION = "org/apache/hadoop/conf/Configuration";

  private static final List<String> WRITERS_OF_JOB_FILES =
      List.of(
          "org/apache/hadoop/mapred/LocalJobRunner$Job",
          "org/apache/hadoop/mapreduce/JobSubmitter");

  /** Those that join strings in every local run. */
  private static final List<String> JOINERS =
      List.of(
          "com/samskivert/mustache/DefaultCollector",
          CONFIGURATION,
          "org/apache/hadoop/fs/CommonConfigurationKeysPublic",
          "org/apache/hadoop/fs/FileSystem",
          "org/apache/hadoop/mapred/LocalJobRunner",
          "org/apache/hadoop/mapred/LocalJobRunner$Job",
          "org/apache/hadoop/mapred/LocalJobRunnerMetrics",
          "org/apache/hadoop/mapred/MapTask",
          "org/apache/hadoop/mapred/QueueManager",
          "org/apache/hadoop/mapred/ReduceTask",
          "org/apache/hadoop/mapred/SortedRanges$Range",
          "org/apache/hadoop/mapred/SortedRanges$SkipRangeIterator",
          "org/apache/hadoop/mapred/Task",
          "org/apache/hadoop/mapred/Task$GcTimeUpdater",
          "org/apache/hadoop/mapreduce/Cluster",
          "org/apache/hadoop/mapreduce/Job",
          "org/apache/hadoop/mapreduce/JobResourceUploader",
          "org/apache/hadoop/mapreduce/JobSubmitter",
          "org/apache/hadoop/mapreduce/TaskID",
          "org/apache/hadoop/mapreduce/lib/output/FileOutputCommitter",
          "org/apache/hadoop/mapreduce/util/ResourceBundles",
          "org/apache/hadoop/metrics2/lib/MutableStat",
          "org/apache/hadoop/thirdparty/com/google/common/cache/LocalCache",
          "org/apache/hadoop/util/PlatformName");

  private LibraryClasses() {}

  /** For the start jar, by name. */
  static Map<String, byte[]> files() throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    for (Class<?> ofJar : OF_OLD_JARS) {
      for (String name : ClassNames.in(UserCode.locationOf(ofJar))) {
        ClassNode type = read(name);
        if (type.version == Opcodes.V1_5) {
          type.version = Opcodes.V1_6;
          add(type, files);
        }
      }
    }
    for (String name : JOINERS) {
      ClassNode type = read(name);
      Concatenations.unlink(type);
      if (name.equals(CONFIGURATION)) {
        type.methods.forEach(LibraryClasses::askDefaultSettings);
      } else if (WRITERS_OF_JOB_FILES.contains(name)) {
        type.methods.forEach(LibraryClasses::writeThroughJobFile);
      }
      add(type, files);
    }
    return files;
  }

  private static ClassNode read(String className) throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(className).accept(type, ClassReader.SKIP_FRAMES);
    return type;
  }

  private static void add(ClassNode type, Map<String, byte[]> files) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    try {
      type.accept(writer);
      files.put(type.name + ".class", writer.toByteArray());
    } catch (TypeNotPresentException | LinkageError e) {
      // It needs a library that is not here, so no run uses it.
    }
  }

  /** Starts {@code parse(URL, boolean)} with: if there is a reader of defaults, return it. */
  private static void askDefaultSettings(MethodNode method) {
    String returned = ")Ljavax/xml/stream/XMLStreamReader;";
    if (!(method.name + method.desc).equals("parse(Ljava/net/URL;Z" + returned)) {
      return;
    }
    LabelNode asBefore = new LabelNode();
    InsnList start = new InsnList();
    start.add(new VarInsnNode(Opcodes.ALOAD, 1));
    start.add(call(DefaultSettings.class, "readerOf", "(Ljava/net/URL;" + returned));
    start.add(new InsnNode(Opcodes.DUP));
    start.add(new JumpInsnNode(Opcodes.IFNULL, asBefore));
    start.add(new InsnNode(Opcodes.ARETURN));
    start.add(asBefore);
    start.add(new InsnNode(Opcodes.POP));
    method.instructions.insert(start);
  }

  private static void writeThroughJobFile(MethodNode method) {
    String rest = "Ljava/io/OutputStream;)V";
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (step instanceof MethodInsnNode call
          && (call.name + call.desc).equals("writeXml(" + rest)) {
        method.instructions.set(
            step, call(JobFile.class, "write", "(L" + CONFIGURATION + ";" + rest));
      }
    }
  }

  private static MethodInsnNode call(Class<?> owner, String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor);
  }
}
