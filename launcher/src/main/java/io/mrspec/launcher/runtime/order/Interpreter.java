package io.mrspec.launcher.runtime.order;

import static io.mrspec.launcher.runtime.order.Unproven.unless;
import static io.mrspec.launcher.runtime.order.Unproven.unlessIs;
import static io.mrspec.launcher.runtime.order.Values.UNKNOWN;
import static org.apache.xbean.asm9.Opcodes.*;

import io.mrspec.launcher.runtime.order.Code.Method;
import io.mrspec.launcher.runtime.order.Values.Instance;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.RawComparator;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.IntInsnNode;
import org.apache.xbean.asm9.tree.JumpInsnNode;
import org.apache.xbean.asm9.tree.LdcInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.TypeInsnNode;
import org.apache.xbean.asm9.tree.VarInsnNode;

/**
 * Follows methods on {@link Values}, and gives up at any instruction that it does not know. Code
 * that reads a key may store, but not compare; code that compares may store nothing.
 */
final class Interpreter {
  private static final int MAX_STEPS = 2000;
  private static final int MAX_DEPTH = 20;

  private final Code code;
  private final KnownCalls known;
  private final Scenario scenario;
  private final boolean isReading;
  private int steps;
  private int depth;

  Interpreter(Code code, KnownCalls known, Scenario scenario, boolean isReading) {
    this.code = code;
    this.known = known;
    this.scenario = scenario;
    this.isReading = isReading;
  }

  /** The receiver is the first argument. A method with no result gives {@link Values#UNKNOWN}. */
  Object run(Method method, List<Object> arguments) {
    Object result = known.call(method.owner(), method.body().name, arguments, scenario);
    if (result == null) {
      // A reader that catches the key's end has a layout that varies.
      unless(++depth < MAX_DEPTH && (!isReading || method.body().tryCatchBlocks.isEmpty()));
      result = new Frame(method, arguments).run();
      depth--;
    }
    return result;
  }

  /** A long or a double takes one place on its stack. */
  private final class Frame {
    private final Method method;
    private final Deque<Object> stack = new ArrayDeque<>();
    private final Map<Integer, Object> variables = new HashMap<>();

    Frame(Method method, List<Object> arguments) {
      this.method = method;
      Type[] types = Type.getArgumentTypes(method.body().desc);
      int receivers = arguments.size() - types.length;
      for (int index = 0, slot = 0; index < arguments.size(); index++) {
        variables.put(slot, arguments.get(index));
        slot += index < receivers ? 1 : types[index - receivers].getSize();
      }
    }

    Object run() {
      for (AbstractInsnNode step = method.body().instructions.getFirst(); ; ) {
        unless(step != null && ++steps < MAX_STEPS);
        int opcode = step.getOpcode();
        if (opcode >= IRETURN && opcode <= RETURN) {
          return opcode == RETURN ? UNKNOWN : stack.pop();
        } else if (step instanceof JumpInsnNode jump) {
          step = jumps(opcode) ? jump.label : step.getNext();
        } else {
          execute(step, opcode);
          step = step.getNext();
        }
      }
    }

    private void execute(AbstractInsnNode step, int opcode) {
      switch (opcode) {
        case -1 -> {}
        case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
            stack.push(opcode - ICONST_0);
        case BIPUSH, SIPUSH -> stack.push(((IntInsnNode) step).operand);
        case LDC -> stack.push(((LdcInsnNode) step).cst instanceof Integer value ? value : UNKNOWN);
        case ACONST_NULL, LCONST_0, LCONST_1, FCONST_0, DCONST_0 -> stack.push(UNKNOWN);
        case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD ->
            stack.push(variables.getOrDefault(((VarInsnNode) step).var, UNKNOWN));
        case ISTORE, LSTORE, FSTORE, DSTORE, ASTORE ->
            variables.put(((VarInsnNode) step).var, stack.pop());
        case POP -> stack.pop();
        case DUP -> stack.push(stack.element());
        case INEG -> stack.push(Values.add(0, -1, stack.pop()));
        case IADD, ISUB, IMUL, LCMP, BALOAD ->
            stack.push(combine(opcode, stack.pop(), stack.pop()));
        case NEW -> stack.push(new Instance(method.classNamed(((TypeInsnNode) step).desc)));
        case CHECKCAST -> unless(isInstance(stack.element(), (TypeInsnNode) step));
        case INSTANCEOF -> stack.push(isInstance(stack.pop(), (TypeInsnNode) step) ? 1 : 0);
        case GETSTATIC -> stack.push(constant(method.fieldOf((FieldInsnNode) step)));
        case GETFIELD ->
            stack.push(
                popInstance().fields.getOrDefault(method.fieldOf((FieldInsnNode) step), UNKNOWN));
        case PUTFIELD -> store(method.fieldOf((FieldInsnNode) step), stack.pop(), popInstance());
        case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
            invoke((MethodInsnNode) step);
        default -> throw new Unproven();
      }
    }

    private Object combine(int opcode, Object right, Object left) {
      return switch (opcode) {
        case LCMP -> scenario.compare(left, right);
        case BALOAD -> known.byteAt(left, right);
        case IMUL ->
            left instanceof Integer times
                ? Values.add(0, times, right)
                : Values.add(0, unlessIs(Integer.class, right), left);
        default -> Values.add(left, opcode == IADD ? 1 : -1, right);
      };
    }

    @SuppressWarnings("ReferenceEquality") // as the instruction does
    private boolean jumps(int opcode) {
      if (opcode == GOTO) {
        return true;
      } else if (opcode == IFNULL || opcode == IFNONNULL) {
        unless(stack.pop() != UNKNOWN);
        return opcode == IFNONNULL;
      } else if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
        Instance right = popInstance();
        return (popInstance() == right) == (opcode == IF_ACMPEQ);
      }
      unless(opcode <= IF_ICMPLE);
      Object right = opcode >= IF_ICMPEQ ? stack.pop() : 0;
      int sign = scenario.compare(stack.pop(), right);
      return switch (opcode >= IF_ICMPEQ ? opcode - IF_ICMPEQ + IFEQ : opcode) {
        case IFEQ -> sign == 0;
        case IFNE -> sign != 0;
        case IFLT -> sign < 0;
        case IFGE -> sign >= 0;
        case IFGT -> sign > 0;
        default -> sign <= 0;
      };
    }

    /** No object gets a second name, nor a field another class, so each reading is as the first. */
    private void store(Field field, Object value, Instance target) {
      unless(isReading);
      Object before = target.fields.put(field, value);
      if (value instanceof Instance held) {
        unless(!held.isInAField);
        held.isInAField = true;
      }
      unless(
          !(before instanceof Instance old)
              || (value instanceof Instance held && held.type == old.type));
    }

    private void invoke(MethodInsnNode call) {
      List<Object> arguments = new ArrayList<>();
      boolean isStatic = call.getOpcode() == INVOKESTATIC;
      for (int left = Type.getArgumentTypes(call.desc).length + (isStatic ? 0 : 1);
          left > 0;
          left--) {
        arguments.add(0, stack.pop());
      }
      Class<?> named = method.classNamed(call.owner);
      Object result =
          Interpreter.this.run(
              !isStatic
                      && call.getOpcode() != INVOKESPECIAL
                      && arguments.get(0) instanceof Instance receiver
                  ? code.dispatch(named, receiver.type, call.name, call.desc)
                  : undispatched(call, named, arguments),
              arguments);
      if (!call.desc.endsWith(")V")) {
        stack.push(result);
      }
    }

    private Method undispatched(MethodInsnNode call, Class<?> named, List<Object> arguments) {
      unless(call.getOpcode() == INVOKESTATIC || !arguments.get(0).equals(UNKNOWN));
      return code.find(named, call.name, call.desc);
    }

    private boolean isInstance(Object value, TypeInsnNode step) {
      return method.classNamed(step.desc).isAssignableFrom(unlessIs(Instance.class, value).type);
    }

    private Instance popInstance() {
      return unlessIs(Instance.class, stack.pop());
    }

    /** A comparator that is kept for a part of the key is followed too, with its fields unknown. */
    private Object constant(Field field) {
      unless(Modifier.isFinal(field.getModifiers()) && !isReading && field.trySetAccessible());
      try {
        return field.get(null) instanceof RawComparator<?> comparator
            ? new Instance(comparator.getClass())
            : UNKNOWN;
      } catch (IllegalAccessException e) {
        throw new Unproven();
      }
    }
  }
}
