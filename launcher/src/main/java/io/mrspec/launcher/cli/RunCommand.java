package io.mrspec.launcher.cli;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.cli.report.ConsoleListener;
import io.mrspec.launcher.cli.report.Summary;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.Pipes;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Check a pipeline, run its jobs and publish the result.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "'mrspec list PIPELINE' shows a pipeline's parameters.",
      "",
      "Examples:",
      "  mrspec run sort -i orders.csv -o top.csv -p 'order=price desc' -p limit=10",
      "  mrspec run join -i orders.csv -i customers.parquet -o - -p on=customer_id",
      "  mrspec run word-count -i books/ -o out -p lowercase=true",
      "  mrspec run my.yaml --jars my.jar -i 'logs/*.gz' -o out --overwrite",
      "  mrspec run my.yaml --conf /etc/hadoop/conf -i /data -o /results/today"
    })
final class RunCommand implements Callable<Integer> {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description =
          "A new or empty folder, or - to print the result. Rows can go to one file: csv, tsv, jsonl or parquet.")
  @Nullable String output;

  @Mixin PipelineOptions options;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier result, once the new one is complete.")
  boolean overwrite;

  @Option(
      names = "--allow-empty",
      description = "With --overwrite: replace a result though there are no records at all.")
  boolean allowEmpty;

  @Option(names = "--resume", description = "Reuse the finished jobs of a run that failed.")
  boolean resume;

  @Option(names = "--keep", description = "Also publish every job's result, in DIR/_jobs/NAME.")
  boolean keep;

  @Option(names = "--no-check", description = "Skip the checks on a sample.")
  boolean noCheck;

  @Mixin WatchOptions watch;

  private final Commands commands;

  RunCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public Integer call() throws InterruptedException {
    Pipes pipes = commands.pipes();
    RunResult result;
    try (ConsoleListener console =
        new ConsoleListener(commands.terminal(), options.common.detail())) {
      result = pipeline().listener(console).under(commands.watch()).run(pipes);
    }
    if (!options.common.quiet) {
      Summary.print(result, pipes.printsResult() ? commands.aside() : commands.out());
    }
    return 0;
  }

  private Pipeline pipeline() {
    Pipeline pipeline = options.pipeline(commands);
    if (output != null) {
      pipeline.output(output);
    }
    if (overwrite) {
      pipeline.overwrite();
    }
    if (allowEmpty) {
      pipeline.allowEmpty();
    }
    if (resume) {
      pipeline.resume();
    }
    if (keep) {
      pipeline.keep();
    }
    return noCheck ? pipeline.noCheck() : pipeline;
  }
}
