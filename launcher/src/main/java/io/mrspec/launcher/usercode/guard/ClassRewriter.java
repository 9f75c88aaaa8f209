package io.mrspec.launcher.usercode.guard;

import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.GeneratorAdapter;
import org.apache.xbean.asm9.commons.Method;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;

/** Makes a class show each of its watched calls to {@link Hooks} first. */
final class ClassRewriter {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type HOOKS = Type.getType(Hooks.class);
  private static final Method BEFORE =
      Method.getMethod("void before(Object, Object[], String, String)");
  private static final Method MADE = Method.getMethod("void madeTemporary(Object)");

  private final ClassNode type = new ClassNode();
  private final Rules rules;

  private ClassRewriter(Rules rules) {
    this.rules = rules;
  }

  /** The changed class file, if it makes any such call. */
  static Optional<byte[]> rewrite(byte[] classFile, Rules rules) {
    ClassReader reader = new ClassReader(classFile);
    return MethodCalls.namesAny(reader, (owner, method) -> rules.find(owner, method).isPresent())
        ? Optional.of(new ClassRewriter(rules).rewrite(reader))
        : Optional.empty();
  }

  private byte[] rewrite(ClassReader reader) {
    reader.accept(type, 0);
    // The list grows by a method for each method reference.
    for (int index = 0; index < type.methods.size(); index++) {
      MethodNode method = type.methods.get(index);
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call) {
          Optional<Rule> rule = rules.find(call.owner, call.name);
          if (rule.isPresent()) {
            watch(method, call, rule.get());
          }
        } else if (instruction instanceof InvokeDynamicInsnNode lambda
            && lambda.bsm.getOwner().equals(Type.getInternalName(LambdaMetafactory.class))
            && lambda.bsmArgs[1] instanceof Handle target
            && rules.find(target.getOwner(), target.getName()).isPresent()) {
          lambda.bsmArgs[1] = addCaller(target, Type.getArgumentTypes(lambda.desc));
        }
      }
    }
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** The arguments wait in spare variables. Nothing branches, so the method's frames stay true. */
  private static void watch(MethodNode method, MethodInsnNode call, Rule rule) {
    Type[] types = Type.getArgumentTypes(call.desc);
    MethodNode before = new MethodNode();
    GeneratorAdapter code = new GeneratorAdapter(before, Opcodes.ACC_STATIC, "", "()V");
    for (int index = types.length - 1; index >= 0; index--) {
      before.visitVarInsn(types[index].getOpcode(Opcodes.ISTORE), spare(method, index));
    }
    boolean hasReceiver =
        call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals(Rule.CONSTRUCTOR);
    code.visitInsn(hasReceiver ? Opcodes.DUP : Opcodes.ACONST_NULL);
    code.push(types.length);
    code.newArray(OBJECT);
    for (int index = 0; index < types.length; index++) {
      code.dup();
      code.push(index);
      before.visitVarInsn(types[index].getOpcode(Opcodes.ILOAD), spare(method, index));
      code.valueOf(types[index]);
      code.arrayStore(OBJECT);
    }
    code.push(rule.owner());
    code.push(rule.method());
    code.invokeStatic(HOOKS, BEFORE);
    for (int index = 0; index < types.length; index++) {
      before.visitVarInsn(types[index].getOpcode(Opcodes.ILOAD), spare(method, index));
    }
    method.instructions.insertBefore(call, before.instructions);
    if (rule.effect() == Effect.TEMPORARY) {
      code.dup();
      code.invokeStatic(HOOKS, MADE);
      method.instructions.insert(call, before.instructions);
    }
  }

  private static int spare(MethodNode method, int argument) {
    return method.maxLocals + 2 * argument;
  }

  /** Adds a method that makes a method reference's call plainly, to be referred to in its place. */
  private Handle addCaller(Handle target, Type[] captured) {
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          default -> Opcodes.INVOKESPECIAL;
        };
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (!constructs && opcode != Opcodes.INVOKESTATIC) {
      parameters.add(0, captured.length > 0 ? captured[0] : owner);
    }
    String descriptor =
        Type.getMethodDescriptor(
            constructs ? owner : Type.getReturnType(target.getDesc()),
            parameters.toArray(new Type[0]));
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    MethodNode caller =
        new MethodNode(access, "reference$" + type.methods.size(), descriptor, null, null);
    GeneratorAdapter code = new GeneratorAdapter(caller, access, caller.name, descriptor);
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    }
    code.loadArgs();
    code.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    code.returnValue();
    caller.maxLocals = 2 * parameters.size();
    type.methods.add(caller);
    boolean isInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
    return new Handle(Opcodes.H_INVOKESTATIC, type.name, caller.name, descriptor, isInterface);
  }
}
