package io.mrspec.launcher.runtime.order;

import io.mrspec.core.record.Bytes;
import io.mrspec.launcher.runtime.order.KeyField.Kind;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;

/**
 * Writes a {@link FieldOrder} for one order, as a straight run of its steps. A loop over the fields
 * took three times as long.
 */
final class OrderCompiler {
  /** The fields that decide, the first first. Its reads give the numbers of their {@link Sum}s. */
  record Order(List<Read> reads, List<Part> parts) {}

  record Part(KeyField field, boolean descends) {}

  /** Every task proves its own copy of a class, and all get the one that is compiled already. */
  private static final Map<Order, Class<?>> COMPILED = new ConcurrentHashMap<>();

  private static final String STEPS = Type.getInternalName(FieldOrder.class);
  private static final String BYTES = Type.getInternalName(Bytes.class);
  private static final String OF_BYTES = Type.getDescriptor(Bytes.class);

  // The method's variables. Each of a sum's numbers then has a long.
  private static final int KEY = 1;
  private static final int FROM = 2;
  private static final int TO = 3;
  private static final int OUT = 4;
  private static final int FIELD_START = 5;
  private static final int NUMBERS = 6;

  private final MethodVisitor code;

  private OrderCompiler(MethodVisitor code) {
    this.code = code;
  }

  static FieldOrder newInstance(Order order) {
    try {
      Class<?> type = COMPILED.computeIfAbsent(order, OrderCompiler::compile);
      return (FieldOrder) type.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Class<?> compile(Order order) {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(Opcodes.V17, Opcodes.ACC_FINAL, STEPS + "OfKey", null, STEPS, null);
    OrderCompiler constructor = new OrderCompiler(type.visitMethod(0, "<init>", "()V", null, null));
    constructor.code.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.code.visitMethodInsn(Opcodes.INVOKESPECIAL, STEPS, "<init>", "()V", false);
    constructor.end();
    String types = "([BII" + OF_BYTES + ")V";
    new OrderCompiler(type.visitMethod(Opcodes.ACC_PUBLIC, "sortBytes", types, null, null))
        .sortBytes(order);
    try {
      return MethodHandles.lookup().defineHiddenClass(type.toByteArray(), true).lookupClass();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private void sortBytes(Order order) {
    code.visitInsn(Opcodes.LCONST_1);
    store(Sum.ONE);
    loadInt(FROM);
    store(Sum.START);
    loadInt(TO);
    loadInt(FROM);
    code.visitInsn(Opcodes.LSUB);
    store(Sum.LENGTH);
    for (int index = 0; index < order.reads.size(); index++) {
      Read read = order.reads.get(index);
      code.visitVarInsn(Opcodes.ALOAD, KEY);
      pushInt(read.place());
      code.visitLdcInsn(read.form().bytes);
      step(read.form().reader, "([BII)J");
      store(Sum.FIRST_READ + index);
    }
    List<Part> parts = order.parts;
    if (parts.size() == 1 && !parts.get(0).descends && !parts.get(0).field.kind().isNumber()) {
      code.visitVarInsn(Opcodes.ALOAD, OUT);
      view(parts.get(0).field);
    } else {
      code.visitVarInsn(Opcodes.ALOAD, OUT);
      code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, BYTES, "clear", "()" + OF_BYTES, false);
      for (int index = 0; index < parts.size(); index++) {
        add(parts.get(index), index == parts.size() - 1);
      }
    }
    end();
  }

  /** The sort bytes are on the stack before and after. */
  private void add(Part part, boolean isLast) {
    code.visitInsn(Opcodes.DUP);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, BYTES, "length", "()I", false);
    code.visitVarInsn(Opcodes.ISTORE, FIELD_START);
    code.visitInsn(Opcodes.DUP);
    Kind kind = part.field.kind();
    if (kind.isNumber()) {
      push(part.field.value());
      step(kind.step, "(" + OF_BYTES + "J)V");
    } else {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitFieldInsn(Opcodes.GETFIELD, STEPS, "run", OF_BYTES);
      code.visitInsn(Opcodes.DUP);
      view(part.field);
      step(isLast && !part.descends ? "addOpen" : "addClosed", "(" + OF_BYTES + OF_BYTES + ")V");
    }
    if (part.descends) {
      code.visitVarInsn(Opcodes.ILOAD, FIELD_START);
      code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, BYTES, "invertFrom", "(I)" + OF_BYTES, false);
    }
  }

  private void view(KeyField run) {
    code.visitVarInsn(Opcodes.ALOAD, KEY);
    pushInt(run.value());
    pushInt(run.length());
    step(run.kind().step, "(" + OF_BYTES + "[BII)V");
  }

  private void push(Sum sum) {
    code.visitInsn(Opcodes.LCONST_0);
    for (int number = 0; number < sum.factors().size(); number++) {
      code.visitVarInsn(Opcodes.LLOAD, NUMBERS + 2 * number);
      code.visitLdcInsn((long) sum.factorOf(number));
      code.visitInsn(Opcodes.LMUL);
      code.visitInsn(Opcodes.LADD);
    }
  }

  private void pushInt(Sum sum) {
    push(sum);
    code.visitInsn(Opcodes.L2I);
  }

  private void loadInt(int variable) {
    code.visitVarInsn(Opcodes.ILOAD, variable);
    code.visitInsn(Opcodes.I2L);
  }

  private void store(int number) {
    code.visitVarInsn(Opcodes.LSTORE, NUMBERS + 2 * number);
  }

  private void step(String name, String types) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, STEPS, name, types, false);
  }

  private void end() {
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
  }
}
