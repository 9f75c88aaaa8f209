package io.mrspec.launcher.run;

import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.ResultFile;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.output.OutputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Makes one file of the published job's parts, and that the output. */
final class FilePublisher extends Publisher {
  private final OutputFile output;
  private final ResultFile file;

  FilePublisher(Plan plan, RunContext context, OutputFile output) {
    super(plan, context);
    this.output = output;
    file = plan.resultFile().orElseThrow();
  }

  @Override
  Path rejected() {
    return output.rejected();
  }

  @Override
  void assembleAndPublish(RunResult run) throws IOException, InterruptedException {
    JobFolder folder = context.finished().folderOf(file.job().name());
    Path parts = new Path(result, "parts");
    fs.mkdirs(folder.files());
    context.checkpoints().forget(folder);
    output.rename(folder.files(), parts);
    List<Path> pieces = file.kind().pieces(parts, file.job().conf());
    refuseOtherFiles(file.job(), parts, pieces);
    output.join(pieces, result);
    fs.delete(parts, true);
    Path records = new Path(output.temporary(), "rejected");
    List<String> files = new ArrayList<>(List.of(run.output().getName()));
    if (writeRejected(records)) {
      output.joinRejected(records, result);
      files.add(rejected().getName());
    }
    context.record().wrote(files);
    Optional<String> empty = Emptiness.of(plan, run, List.of());
    if (guardsAgainstEmpty() && empty.isPresent() && output.hasData()) {
      throw tooEmpty(empty.get(), run);
    }
    output.publish(result);
  }
}
