package io.mrspec.launcher.cli;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.Spelling;
import io.mrspec.launcher.Pipeline;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which pipeline is meant, what it reads and where it runs. */
final class PipelineOptions {
  @Parameters(
      paramLabel = "PIPELINE",
      description = "A .yaml, .yml or .json file, or a name from 'mrspec list'.")
  String spec;

  @Option(
      names = {"-i", "--input"},
      paramLabel = "PATH",
      description = "A file, a folder, a glob, a Hadoop URI, or - for standard input. Repeatable.")
  List<String> inputs = new ArrayList<>();

  @Option(names = "-p", paramLabel = "NAME=VALUE", description = "A parameter of the pipeline.")
  List<String> params = new ArrayList<>();

  @Option(
      names = "-D",
      paramLabel = "[JOB:]KEY=VALUE",
      description = "A Hadoop setting, for every job or for one.")
  List<String> settings = new ArrayList<>();

  @Mixin SiteOptions where;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The input's character set. Default: UTF-8.")
  String encoding = "UTF-8";

  @Option(
      names = "--max-bad-records",
      paramLabel = "N",
      description =
          "Set aside up to N bad records in the whole run, or a share such as 0.1%%. Default: 0.")
  String maxBadRecords = "0";

  @Option(names = "--no-combiner", description = "Combine nothing before the shuffle.")
  boolean noCombiner;

  @Mixin CommonOptions common;

  Pipeline pipeline(Commands commands) {
    commands.record().asked(spec, inputs);
    Pipeline pipeline =
        Pipeline.of(spec)
            .workingFolder(commands.workingFolder().toPath())
            .encoding(charset())
            .maxBadRecords(maxBadRecords);

    inputs.forEach(pipeline::input);
    common.jars.forEach(pipeline::jar);
    params.forEach(pair -> split("-p", pair, pipeline::param));
    where.site(commands).ifPresent(pipeline::on);
    commands.toolSettings().forEach(pipeline::set);
    settings.forEach(pair -> split("-D", pair, pipeline::set));
    return noCombiner ? pipeline.noCombiner() : pipeline;
  }

  private Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new SpecException(
          "--encoding: no character set is named '"
              + encoding
              + "'"
              + Spelling.suggest(encoding, Charset.availableCharsets().keySet()));
    }
  }

  private static void split(String option, String pair, BiConsumer<String, String> target) {
    int equals = pair.indexOf('=');
    if (equals <= 0) {
      throw new SpecException(
          option + " takes NAME=VALUE, not '" + (equals == 0 ? "=..." : pair) + "'");
    }
    target.accept(pair.substring(0, equals), pair.substring(equals + 1));
  }
}
