package io.mrspec.launcher.trial.sample;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.io.Writable;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;

/**
 * Reads a reducer's code for signs that it carries something from one group to the next. A sample
 * shows that only if it is large enough: a top 50,000 looks sound on 8,000 keys.
 */
public final class CarriedState {
  /** The law that this stands in for, and that a job may skip. */
  public static final String LAW = "reducer-count";

  private static final Pattern CHANGES =
      Pattern.compile(
          "(add|put|offer|push|poll|pop|remove|merge|compute|increment|decrement|getAnd|accumulate"
              + "|set|update|insert|write|print|append|next).*");

  /** Objects that are filled anew for each record, or whose changes are none of the result. */
  private static final Pattern SCRATCH =
      Pattern.compile(
          "(org/apache/hadoop|io/mrspec/core|java/(text|security|lang/String|util/.*Calendar)).*");

  private static final Pattern READS_BACK = Pattern.compile("get|toString|getLength");
  private static final Pattern COMPARES = Pattern.compile("equals|compareTo");
  private static final Pattern WRITES = Pattern.compile("write|collect");
  private static final Pattern ASKS_ABOUT_TASK =
      Pattern.compile("getTaskAttemptID|getNumReduceTasks|Counter\\.getValue");

  private final Class<?> type;
  private final Reach reach;

  private CarriedState(Class<?> type) {
    this.type = type;
    reach = new Reach(type);
  }

  /** Why several reducers might give another result than one, if they might. */
  static Optional<String> in(Plan plan, PlannedJob job) throws IOException {
    if (Effort.isInstalled(plan) || job.skips(LAW)) {
      return Optional.empty();
    }
    List<PlannedPart> parts = new ArrayList<>(job.part(Role.REDUCER).stream().toList());
    // Each reducer's file gets a mapper of its own, and with no reducer after it that shows too.
    plan.jobs().stream()
        .filter(later -> later.part(Role.REDUCER).isEmpty())
        .flatMap(later -> later.sources().stream())
        .filter(source -> source.from().contains(job.name()))
        .forEach(source -> source.mapper().ifPresent(parts::add));
    for (PlannedPart part : parts) {
      Optional<String> sign =
          part.runsCommand() ? Optional.of("runs a program") : signIn(part.type());
      if (sign.isPresent()) {
        return Optional.of(
            part
                + " "
                + sign.get()
                + ", so more might change the result; if they can't, give the job 'checks: {skip: ["
                + LAW
                + "]}'");
      }
    }
    return Optional.empty();
  }

  static Optional<String> signIn(Class<?> type) throws IOException {
    if (Contents.isCustom(type)) {
      return new CarriedState(type).sign();
    }
    return type.getSimpleName().startsWith("Chain")
        ? Optional.of("runs other classes")
        : Optional.empty();
  }

  private Optional<String> sign() throws IOException {
    if (!reach.from("run").isEmpty()) {
      return Optional.of("has its own run");
    }
    List<Reach.Step> once = reach.from("setup", "cleanup", "configure", "close");
    if (once.stream().anyMatch(step -> WRITES.matcher(step.name()).matches())) {
      return Optional.of("writes at the start or the end of its task");
    }
    List<Reach.Step> each = reach.from("reduce", "map");
    if (Stream.concat(once.stream(), each.stream())
        .anyMatch(step -> ASKS_ABOUT_TASK.matcher(step.owner() + "." + step.name()).find())) {
      return Optional.of("asks about its task");
    }
    return keptField(each).map(name -> "keeps something in its field '" + name + "'");
  }

  private Optional<String> keptField(List<Reach.Step> steps) {
    Set<String> own = new HashSet<>(reach.lineage());
    for (int index = 0; index < steps.size(); index++) {
      Reach.Step step = steps.get(index);
      boolean isOwn = own.contains(step.owner());
      boolean isKept =
          switch (step.opcode()) {
            case Opcodes.PUTSTATIC -> true;
            case Opcodes.PUTFIELD -> isOwn;
            case Opcodes.GETSTATIC ->
                !UserClassLoader.isShared(step.owner().replace('/', '.')) && gathers(index, steps);
            case Opcodes.GETFIELD -> isOwn && gathers(index, steps);
            default -> false;
          };
      if (isKept) {
        return Optional.of(step.name());
      }
      // The fields of a helper that a field holds last as long as the reducer's own.
      if ((step.opcode() == Opcodes.GETSTATIC || (isOwn && step.opcode() == Opcodes.GETFIELD))
          && !isWritable(Type.getType(step.descriptor()).getClassName())) {
        own.add(Type.getType(step.descriptor()).getInternalName());
      }
    }
    return Optional.empty();
  }

  /** Whether the object that a step takes from a field is changed, and not just refilled. */
  private boolean gathers(int index, List<Reach.Step> steps) {
    Type held = Type.getType(steps.get(index).descriptor());
    if (held.getSort() == Type.ARRAY) {
      int store = Type.getType(held.getDescriptor().substring(1)).getOpcode(Opcodes.IASTORE);
      return steps.stream().anyMatch(step -> step.opcode() == store);
    }
    String name = held.getInternalName();
    List<Reach.Step> uses = steps.stream().filter(step -> step.owner().equals(name)).toList();
    if (uses.stream().noneMatch(step -> CHANGES.matcher(step.name()).matches())) {
      return false;
    }
    if (isWritable(held.getClassName())) {
      return isReadBack(steps.subList(index + 1, Math.min(steps.size(), index + 3)));
    }
    return !SCRATCH.matcher(name).matches()
        && uses.stream().noneMatch(step -> step.name().equals("clear"));
  }

  /** A {@code Writable} that is only set and written carries nothing. */
  private static boolean isReadBack(List<Reach.Step> next) {
    return READS_BACK.matcher(next.get(0).name()).matches()
        || next.stream().anyMatch(step -> COMPARES.matcher(step.name()).matches());
  }

  private boolean isWritable(String className) {
    try {
      Class<?> held = Class.forName(className, false, type.getClassLoader());
      return Writable.class.isAssignableFrom(held) && !Map.class.isAssignableFrom(held);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
