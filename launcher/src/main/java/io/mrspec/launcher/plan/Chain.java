package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.PartSpec;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.command.CommandParts;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;

/**
 * Mappers that feed each other in one task, perhaps after a reducer, set up by Hadoop's helpers.
 */
public final class Chain {
  /** {@code writes} is what the spec states, until {@link #given} has followed the types. */
  private record Link(PlannedPart part, Map<String, Template> conf, RecordTypes writes) {
    RecordTypes output(RecordTypes given) {
      return writes.or(new Signature(part).output(given));
    }
  }

  private final List<Link> links;
  private final ClassLoader loader;

  private Chain(List<Link> links, ClassLoader loader) {
    this.links = links;
    this.loader = loader;
  }

  static Optional<PlannedPart> resolve(
      Role role, PartSpec spec, PartResolver resolver, ClassLoader loader, Problems problems) {
    List<Link> links = new ArrayList<>();
    Map<String, Template> shown = new LinkedHashMap<>();
    for (int index = 0; index < spec.links().size(); index++) {
      PartSpec.Link link = spec.links().get(index);
      resolver
          .resolve(index == 0 ? role : Role.MAPPER, link.part())
          .ifPresent(part -> links.add(new Link(part, link.conf(), resolver.load(link.types()))));
      String number = Integer.toString(index + 1);
      shown.put(number, Template.of(link.part().use(), link.part().at()));
      link.part().options().forEach((name, value) -> shown.put(number + "." + name, value));
      link.conf().forEach((key, value) -> shown.put(number + ".conf." + key, value));
      new TreeMap<>(link.types())
          .forEach(
              (key, name) ->
                  shown.put(number + ".types." + key, Template.of(name.value(), name.at())));
    }
    if (links.size() < spec.links().size()) {
      return Optional.empty();
    }
    Chain chain = new Chain(links, loader);
    for (PlannedPart part : chain.parts()) {
      if (TablePlanner.owns(part)) {
        problems.add(
            part.at(), part + " can't be in a chain; give the other links a job of their own");
        return Optional.empty();
      }
      if (part.isOldApi() != chain.isOldApi()) {
        problems.add(
            part.at(),
            part
                + " is not of the same API as "
                + links.get(0).part()
                + ", but Hadoop runs a chain in one");
        return Optional.empty();
      }
    }
    Class<?> type =
        role == Role.MAPPER
            ? chain.isOldApi() ? org.apache.hadoop.mapred.lib.ChainMapper.class : ChainMapper.class
            : chain.isOldApi()
                ? org.apache.hadoop.mapred.lib.ChainReducer.class
                : ChainReducer.class;
    return Optional.of(
        new PlannedPart(
            role, spec.use(), type, Optional.empty(), shown, Optional.of(chain), spec.at()));
  }

  List<PlannedPart> parts() {
    return links.stream().map(Link::part).toList();
  }

  RecordTypes output(RecordTypes given) {
    RecordTypes types = given;
    for (Link link : links) {
      types = link.output(types);
    }
    return types;
  }

  /**
   * Follows the types from link to link. Whether the first takes them is checked as for any part.
   */
  Chain given(RecordTypes input, Problems problems) {
    List<Link> typed = new ArrayList<>();
    RecordTypes types = input;
    for (Link link : links) {
      PlannedPart before = typed.isEmpty() ? null : typed.get(typed.size() - 1).part();
      Signature signature = new Signature(link.part());
      if (before != null && !signature.accepts(types)) {
        problems.add(
            link.part().at(),
            link.part() + " takes " + signature.takes() + ", but " + before + " writes " + types);
      } else if (before != null && !types.areKnown() && input.areKnown()) {
        problems.add(
            before.at(),
            "the generics of "
                + before
                + " leave the types "
                + types
                + " open; name them beside its 'use', as types: {key: CLASS, value: CLASS}");
      }
      types = link.output(types);
      typed.add(new Link(link.part(), link.conf(), types));
    }
    return new Chain(typed, loader);
  }

  void applyTo(Configuration conf, Function<Template, String> fill) {
    try {
      Job job = Job.getInstance(new Configuration(false));
      job.getConfiguration().setClassLoader(loader);
      RecordTypes before = RecordTypes.UNKNOWN;
      for (int index = 0; index < links.size(); index++) {
        Link link = links.get(index);
        JobConf own = new JobConf(false);
        if (index > 0) {
          own.setBoolean(CommandParts.IGNORE_KEY, false);
        }
        // A mapper of blocks makes its sums of this class.
        link.writes()
            .value()
            .filter(type -> link.part().role() == Role.MAPPER)
            .ifPresent(type -> own.set(MRJobConfig.MAP_OUTPUT_VALUE_CLASS, type.getName()));
        link.conf().forEach((key, value) -> own.set(key, fill.apply(value)));
        link.part().applyOptions(own, fill);
        add(job, link, before, own);
        before = link.writes();
      }
      conf.setBoolean(PartKeys.INLINE_CHAINS, true);
      for (var setting : job.getConfiguration()) {
        if (setting.getKey().contains("chain.")) {
          conf.set(setting.getKey(), setting.getValue());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean isOldApi() {
    return links.get(0).part().isOldApi();
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // the types have been followed
  private void add(Job job, Link link, RecordTypes takes, JobConf own) throws IOException {
    Class type = link.part().type();
    Class keyIn = takes.key().orElse(Object.class);
    Class valueIn = takes.value().orElse(Object.class);
    Class key = link.writes().key().orElse(Object.class);
    Class value = link.writes().value().orElse(Object.class);
    boolean mapsOnly = links.get(0).part().role() == Role.MAPPER;
    boolean isReducer = link.part().role() == Role.REDUCER;
    JobConf conf = (JobConf) job.getConfiguration();
    if (isOldApi() && mapsOnly) {
      org.apache.hadoop.mapred.lib.ChainMapper.addMapper(
          conf, type, keyIn, valueIn, key, value, true, own);
    } else if (isOldApi() && isReducer) {
      org.apache.hadoop.mapred.lib.ChainReducer.setReducer(
          conf, type, keyIn, valueIn, key, value, true, own);
    } else if (isOldApi()) {
      org.apache.hadoop.mapred.lib.ChainReducer.addMapper(
          conf, type, keyIn, valueIn, key, value, true, own);
    } else if (mapsOnly) {
      ChainMapper.addMapper(job, type, keyIn, valueIn, key, value, own);
    } else if (isReducer) {
      ChainReducer.setReducer(job, type, keyIn, valueIn, key, value, own);
    } else {
      ChainReducer.addMapper(job, type, keyIn, valueIn, key, value, own);
    }
  }
}
