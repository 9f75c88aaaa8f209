package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Options;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.job.PartKeys;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/**
 * A class in a role.
 *
 * @param name as the spec has it: a plugin's name, or the class's
 * @param optionsType the record that holds its options, if it has any
 * @param chain its links, if it is one of Hadoop's chains. Its options then only describe those
 */
public record PlannedPart(
    Role role,
    String name,
    Class<?> type,
    Optional<Class<? extends Record>> optionsType,
    Map<String, Template> options,
    Optional<Chain> chain,
    Location at) {

  public PlannedPart {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
  }

  PlannedPart(
      Role role,
      String name,
      Class<?> type,
      Optional<Class<? extends Record>> optionsType,
      Map<String, Template> options,
      Location at) {
    this(role, name, type, optionsType, options, Optional.empty(), at);
  }

  /** The links of a chain, or else the part itself. */
  public List<PlannedPart> members() {
    return chain.map(Chain::parts).orElse(List.of(this));
  }

  /** Whether it starts a program, whose doings can't be watched. */
  public boolean runsCommand() {
    return members().stream().anyMatch(member -> CommandLines.startsProgram(member.type()));
  }

  /** The part as it is when it gets these types, which a chain must tell Hadoop. */
  PlannedPart given(RecordTypes types, Problems problems) {
    return new PlannedPart(
        role,
        name,
        type,
        optionsType,
        options,
        chain.map(links -> links.given(types, problems)),
        at);
  }

  public static PlannedPart of(Role role, Class<?> type, Location at) {
    return new PlannedPart(role, type.getName(), type, Optional.empty(), Map.of(), at);
  }

  /** Whether a mapper's or a reducer's generics tell what it writes, whatever it is given. */
  public boolean declaresOutput() {
    return new Signature(this).output(RecordTypes.UNKNOWN).areKnown();
  }

  /** Whether the class is of the {@code mapred} API. */
  boolean isOldApi() {
    return !Roles.currentBase(role).isAssignableFrom(type);
  }

  /** Whether it may go with classes of either API, as {@code KeyFieldBasedPartitioner} does. */
  boolean isOfBothApis() {
    return CommandLines.isOurs(type) || (!isOldApi() && Roles.oldBase(role).isAssignableFrom(type));
  }

  /** Sets the class and its options, as a driver would. */
  public void applyTo(Configuration conf, Function<Template, String> fill) {
    conf.unset(isOldApi() ? PartKeys.current(role) : PartKeys.old(role));
    conf.set(isOldApi() ? PartKeys.old(role) : PartKeys.current(role), type.getName());
    chain.ifPresent(links -> links.applyTo(conf, fill));
    applyOptions(conf, fill);
  }

  void applyOptions(Configuration conf, Function<Template, String> fill) {
    optionsType.ifPresent(
        record ->
            options.forEach(
                (option, text) -> Options.write(conf, record, option, text.value(fill))));
  }

  /** Its plugin's name for it, or its class's name without the package. */
  public String shortName() {
    return name.equals(type.getName()) ? type.getSimpleName() : name;
  }

  /** Such as {@code mapper a.B}. */
  @Override
  public String toString() {
    return role.key() + " " + name;
  }
}
