package io.mrspec.launcher.run;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.ResultFile;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.output.OutputFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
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
    JobFolder folder = context.folderOf(file.job().name());
    Path parts = new Path(result, "parts");
    fs.mkdirs(folder.files());
    context.checkpoints().forget(folder);
    output.rename(folder.files(), parts);
    List<Path> pieces = file.kind().pieces(parts, file.job().conf());
    refuseOtherFiles(parts, pieces);
    output.join(pieces, result);
    fs.delete(parts, true);
    Path records = new Path(output.temporary(), "rejected");
    if (writeRejected(records)) {
      output.joinRejected(records, result);
    }
    Optional<String> empty = Emptiness.of(plan, run, List.of());
    if (guardsAgainstEmpty() && empty.isPresent() && output.hasData()) {
      throw tooEmpty(empty.get(), run);
    }
    output.publish(result);
  }

  /** What a reducer wrote beside its rows, as through {@code MultipleOutputs}, would be lost. */
  private void refuseOtherFiles(Path parts, List<Path> pieces) throws IOException {
    Set<String> names = new HashSet<>(pieces.stream().map(Path::getName).toList());
    for (FileStatus entry : JobFolder.list(parts, plan.conf())) {
      if (!names.contains(entry.getPath().getName())) {
        throw new SpecException(
            "job '%s' also wrote %s, for which one file has no room; name a folder with -o"
                .formatted(file.job().name(), entry.getPath().getName()));
      }
    }
  }
}
