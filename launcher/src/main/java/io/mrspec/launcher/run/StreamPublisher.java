package io.mrspec.launcher.run;

import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.ResultFile;
import io.mrspec.launcher.report.RunResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Prints the published job's parts in order, and the bad records apart from them. */
final class StreamPublisher extends Publisher {
  private final Pipes pipes;

  StreamPublisher(Plan plan, RunContext context, Pipes pipes) {
    super(plan, context);
    this.pipes = pipes;
  }

  @Override
  Path destination() {
    return new Path("standard output");
  }

  @Override
  Path rejected() {
    return new Path("standard error");
  }

  @Override
  void assembleAndPublish(RunResult run) throws IOException, InterruptedException {
    PlannedJob job = plan.published().get(0);
    Path parts = context.finished().folderOf(job.name()).files();
    fs.mkdirs(parts);
    List<Path> pieces = piecesOf(job, parts);
    refuseOtherFiles(job, parts, pieces);
    context
        .badRecords()
        .list(context.finished().inOrder(), line -> pipes.printRejected(line.toString()));
    pipes.print(pieces, plan.conf());
  }

  @Override
  RunFailedException failure(String reason, Exception cause) {
    return new RunFailedException("the result could not be printed: " + cause.getMessage(), cause);
  }

  private List<Path> piecesOf(PlannedJob job, Path parts) throws IOException {
    Optional<ResultFile> rows = plan.resultFile();
    return rows.isPresent()
        ? rows.get().kind().pieces(parts, job.conf())
        : JobFolder.mainFiles(parts, job.conf());
  }
}
