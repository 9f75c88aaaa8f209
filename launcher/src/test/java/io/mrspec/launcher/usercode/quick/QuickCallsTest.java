package io.mrspec.launcher.usercode.quick;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.junit.jupiter.api.Test;

/** Holds a class whose calls have been changed to the same class as it was compiled. */
final class QuickCallsTest {
  private static final int[] BYTES = {
    0, 0, 1, 2, 'a', 'b', 0x7F, 0x80, 0x87, 0x88, 0x8F, 0x90, 0xA0, 0xBF, 0xC0, 0xC2, 0xE0, 0xE1,
    0xED, 0xF0, 0xF4, 0xF5, 0xFF
  };

  private static final List<String> PATTERNS =
      List.of(
          ",", " ", ".", "|", "\\|", "\\.", "\\\\", "\\,", "\\s", "\\s+", "\\d", "", "é", ", ",
          "a|b", "(", "\\", "]", "(a)", " +", "\\W+", "[, ]", "[^a-z]+", "[\\]|]+", "[a&&b]", "[^]",
          "[,]*", "[\\Q]", "^", "\\t", "\t", "\0");

  private final SplittableRandom random = new SplittableRandom(1);
  private final Caller plain = new Calls();
  private final Caller changed = changedCalls();

  /** Each method tells all that can be seen of its calls. */
  public interface Caller {
    List<Object> convert(Text text, String value);

    Object match(int kind, String text, String pattern);

    Object parse(boolean asFloat, String text);

    void write(int kind, DataOutput out, long number, String text) throws IOException;

    Object read(int kind, DataInput in) throws IOException;
  }

  public static final class Calls implements Caller {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public List<Object> convert(Text text, String value) {
      String before = text.toString();
      byte[] array = text.getBytes();
      text.set(value);
      Text made = new Text(value);
      return List.of(
          before,
          text,
          made,
          text.getTextLength(),
          text.getBytes() == array,
          new Text(text.getBytes()),
          new Text(made.getBytes()));
    }

    @Override
    @SuppressWarnings("StringSplitter")
    public Object match(int kind, String text, String pattern) {
      return switch (kind) {
        case 0 -> List.of(text.split(pattern));
        case 1, 2, 3, 4 -> List.of(text.split(pattern, kind - 2));
        case 5 -> text.matches(pattern);
        case 6 -> text.replaceAll(pattern, "<$0>");
        default -> text.replaceFirst(pattern, "$1");
      };
    }

    @Override
    public Object parse(boolean asFloat, String text) {
      return asFloat ? (Object) Float.parseFloat(text) : (Object) Double.parseDouble(text);
    }

    @Override
    public void write(int kind, DataOutput out, long number, String text) throws IOException {
      switch (kind) {
        case 0 -> out.writeByte((int) number);
        case 1 -> out.writeInt((int) number);
        case 2 -> out.writeLong(number);
        case 3 -> out.writeDouble(Double.longBitsToDouble(number));
        case 4 -> out.writeUTF(text);
        case 5 -> WritableUtils.writeVInt(out, (int) number);
        case 6 -> WritableUtils.writeVLong(out, number);
        default -> new Text(text).write(out);
      }
    }

    @Override
    public Object read(int kind, DataInput in) throws IOException {
      return switch (kind) {
        case 0 -> in.readByte();
        case 1 -> in.readInt();
        case 2 -> in.readLong();
        case 3 -> in.readDouble();
        case 4 -> in.readUTF();
        case 5 -> WritableUtils.readVInt(in);
        case 6 -> WritableUtils.readVLong(in);
        default -> {
          Text text = new Text();
          text.readFields(in);
          yield text;
        }
      };
    }
  }

  @Test
  void textIsConvertedAsHadoopDoes() {
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = bytes(8);
      String value =
          text(40, "abcdefg\0\u007F" + List.of("", "é", "é中", "\uD83D\uDE00").get(round % 4));
      assertThat(changed.convert(new Text(bytes), value))
          .isEqualTo(plain.convert(new Text(bytes), value));
    }
  }

  @Test
  void aSubclassOfTextKeepsItsMethods() {
    Text own =
        new Text() {
          @Override
          public String toString() {
            return "own";
          }

          @Override
          public void set(String value) {
            super.set(value + "!");
          }
        };
    assertThat(changed.convert(own, "a")).startsWith("own", new Text("a!"));
  }

  @Test
  void aNullKeepsItsName() {
    assertThat(outcome(() -> changed.convert(null, "a")).toString()).contains("\"text\" is null");
    for (int kind = 0; kind < 8; kind++) {
      int each = kind;
      assertThat(outcome(() -> changed.match(each, null, ",")).toString())
          .contains("\"text\" is null");
    }
  }

  @Test
  void patternsMatchAsJavasDo() {
    for (int round = 0; round < 30_000; round++) {
      int kind = random.nextInt(8);
      String text =
          text(round % 10 == 0 ? 200 : 6, "ab1,,,  .|\\\t\0]" + (round % 3 == 0 ? "é" : ""));
      String pattern = PATTERNS.get(random.nextInt(PATTERNS.size()));
      assertThat(outcome(() -> changed.match(kind, text, pattern)))
          .as("%d '%s' '%s'", kind, text, pattern)
          .isEqualTo(outcome(() -> plain.match(kind, text, pattern)));
    }
  }

  @Test
  void decimalsAreRoundedAsJavasAre() {
    for (int round = 0; round < 100_000; round++) {
      boolean asFloat = random.nextBoolean();
      String text =
          round % 20 == 0
              ? text(5, "019..--+e f")
              : text(2, "-") + text(10, "0123456789") + "." + text(10, "0123456789");
      assertThat(outcome(() -> changed.parse(asFloat, text)))
          .as(text)
          .isEqualTo(outcome(() -> plain.parse(asFloat, text)));
    }
  }

  @Test
  void fieldsAreWrittenAndReadAsAStreamWould() throws IOException {
    for (int round = 0; round < 20_000; round++) {
      int kind = random.nextInt(8);
      long number = random.nextLong() >> random.nextInt(Long.SIZE);
      String text =
          text(round % 10 == 0 ? 300 : 5, round % 2 == 0 ? "ab\u007F" : "abcdef\0\u0080中");
      Bytes written = new Bytes(1).append('x');
      ByteArrayOutputStream wanted = new ByteArrayOutputStream();
      changed.write(kind, new BytesOutput(written), number, text);
      plain.write(kind, new DataOutputStream(wanted), number, text);

      assertThat(written.toArray())
          .startsWith('x')
          .endsWith(wanted.toByteArray())
          .hasSize(1 + wanted.size());
      assertReadAlike(kind, wanted.toByteArray());
      assertReadAlike(kind, Arrays.copyOf(wanted.toByteArray(), wanted.size() - 1));
      // Any bytes may be a number, but a text's length may be too much for the heap.
      assertReadAlike(random.nextInt(7), bytes(12));
    }
  }

  @Test
  void aClassWhoseMethodWouldGrowTooLargeIsLeftAlone() {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(Opcodes.V17, 0, "Table", null, "java/lang/Object", null);
    MethodVisitor code = type.visitMethod(Opcodes.ACC_STATIC, "fill", "()V", null, null);
    for (int call = 0; call < 10_000; call++) {
      code.visitInsn(Opcodes.ACONST_NULL);
      code.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL,
          "org/apache/hadoop/io/Text",
          "toString",
          "()Ljava/lang/String;",
          false);
      code.visitInsn(Opcodes.POP);
    }
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);

    assertThat(QuickCalls.redirect(type.toByteArray())).isEmpty();
  }

  private void assertReadAlike(int kind, byte[] bytes) throws IOException {
    byte[] among = new byte[bytes.length + 1 + random.nextInt(10)];
    System.arraycopy(bytes, 0, among, 1, bytes.length);
    BytesInput ours = new BytesInput().over(among, 1, 1 + bytes.length);
    DataInputStream stream = new DataInputStream(new ByteArrayInputStream(bytes));
    assertThat(outcome(() -> changed.read(kind, ours)))
        .isEqualTo(outcome(() -> plain.read(kind, stream)));
    assertThat(ours.available()).isEqualTo(stream.available());
  }

  private static Object outcome(Callable<Object> call) {
    try {
      return call.call();
    } catch (Exception e) {
      return e.toString();
    }
  }

  private byte[] bytes(int bound) {
    byte[] bytes = new byte[random.nextInt(bound)];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = (byte) BYTES[random.nextInt(BYTES.length)];
    }
    return bytes;
  }

  /** Of single chars, so that half of a surrogate pair may stand alone. */
  private String text(int bound, String chars) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(bound), 0, chars.length())
        .forEach(at -> text.append(chars.charAt(at)));
    return text.toString();
  }

  private static Caller changedCalls() {
    try (InputStream in = Calls.class.getResourceAsStream("QuickCallsTest$Calls.class")) {
      byte[] file = QuickCalls.redirect(in.readAllBytes()).orElseThrow();
      Class<?> type =
          new ClassLoader(Calls.class.getClassLoader()) {
            Class<?> define() {
              return defineClass(null, file, 0, file.length);
            }
          }.define();
      return (Caller) type.getConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
