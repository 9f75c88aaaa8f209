package io.mrspec.launcher.runtime.order;

import io.mrspec.launcher.usercode.guard.ClassFile;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;

/** Finds the classes, fields and methods that instructions name, as Java would. */
final class Code {
  /** One of Java's own has no instructions. */
  record Method(Class<?> owner, MethodNode body) {
    Class<?> classNamed(String internalName) {
      try {
        return Class.forName(internalName.replace('/', '.'), false, owner.getClassLoader());
      } catch (ClassNotFoundException e) {
        throw new Unproven();
      }
    }

    Field fieldOf(FieldInsnNode step) {
      for (Class<?> type = classNamed(step.owner); type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (field.getName().equals(step.name)
              && Type.getDescriptor(field.getType()).equals(step.desc)) {
            return field;
          }
        }
        // An interface's constant would come before a superclass's.
        Unproven.unless(step.getOpcode() != Opcodes.GETSTATIC);
      }
      throw new Unproven();
    }
  }

  private final Map<Class<?>, ClassNode> classes = new HashMap<>();

  /** The method that a class declares, or has from a superclass. */
  Method find(Class<?> from, String name, String descriptor) {
    for (Class<?> type = from; type != null; type = type.getSuperclass()) {
      if (type.getClassLoader() == null) {
        return new Method(type, new MethodNode(Modifier.PUBLIC, name, descriptor, null, null));
      }
      for (MethodNode method : classes.computeIfAbsent(type, Code::parse).methods) {
        if (method.name.equals(name) && method.desc.equals(descriptor)) {
          return new Method(type, method);
        }
      }
    }
    throw new Unproven();
  }

  /** The method that a virtual call runs, on an object of just this class. */
  Method dispatch(Class<?> named, Class<?> actual, String name, String descriptor) {
    Method chosen = find(actual, name, descriptor);
    Method declared = named.isInterface() ? chosen : find(named, name, descriptor);
    // Otherwise the one may only hide the other.
    Unproven.unless(
        chosen.owner == declared.owner
            || (declared.body.access & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
            || (!Modifier.isPrivate(declared.body.access)
                && chosen.owner.getPackage().equals(declared.owner.getPackage())));
    return chosen;
  }

  private static ClassNode parse(Class<?> type) {
    String file = Type.getInternalName(type) + ".class";
    URL resource = type.getClassLoader().getResource(file);
    if (resource == null) {
      throw new Unproven();
    }
    try {
      ClassNode node = new ClassNode();
      new ClassReader(new ClassFile(resource).read())
          .accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return node;
    } catch (IOException | IllegalArgumentException e) {
      // It is too new for ASM, or its file has gone.
      throw new Unproven();
    }
  }
}
