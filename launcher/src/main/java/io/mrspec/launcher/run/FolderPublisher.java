package io.mrspec.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.output.OutputFolder;
import io.mrspec.launcher.run.output.ResultFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** Puts the jobs' results and the run's own files together, and makes them the output. */
final class FolderPublisher extends Publisher {
  private static final String REJECTED = "_rejected";
  private static final String PAGE = "_report.html";
  private static final String KEPT = "_jobs";

  private final PipelineRun.Page page;
  private final OutputFolder output;
  private final List<Copy> copies = new ArrayList<>();

  /** A published file that {@code --keep} wants as well. */
  private record Copy(Path from, Path to) {}

  FolderPublisher(Plan plan, RunContext context, OutputFolder output, PipelineRun.Page page) {
    super(plan, context);
    this.output = output;
    this.page = page;
  }

  @Override
  Path rejected() {
    return new Path(destination(), REJECTED);
  }

  @Override
  void assembleAndPublish(RunResult run) throws IOException, InterruptedException {
    // All that takes room comes after this, so that a full disk costs no job's work.
    for (PlannedJob job : plan.jobs()) {
      place(job, context.finished().folderOf(job.name()));
    }
    complete(run);
    if (guardsAgainstEmpty()) {
      Optional<String> empty = Emptiness.of(plan, run, output.filesIn(result).data());
      if (empty.isPresent() && !output.old().data().isEmpty()) {
        throw tooEmpty(empty.get(), run);
      }
    }
    output.publish(result);
  }

  private void place(PlannedJob job, JobFolder folder) throws IOException, InterruptedException {
    Optional<String> name = plan.publishedAs(job);
    boolean keeps = plan.request().has(Request.Flag.KEEP);
    if (name.isEmpty() && !keeps) {
      return;
    }
    // An output format that writes no files leaves no folder.
    fs.mkdirs(folder.files());
    context.checkpoints().forget(folder);
    Path kept = new Path(result, KEPT + "/" + job.name());
    Path target = name.map(own -> own.isEmpty() ? result : new Path(result, own)).orElse(kept);
    fs.mkdirs(target);
    if (keeps) {
      fs.mkdirs(kept);
    }
    Map<Path, Path> moves = new LinkedHashMap<>();
    for (FileStatus file : fs.listStatus(folder.files())) {
      Path own = new Path(null, null, "./" + file.getPath().getName());
      moves.put(file.getPath(), new Path(target, own));
      if (name.isPresent() && keeps) {
        copies.add(new Copy(new Path(target, own), new Path(kept, own)));
      }
    }
    output.renameAll(moves);
  }

  private void complete(RunResult run) throws IOException {
    for (Copy copy : copies) {
      FileUtil.copy(fs, copy.from(), fs, copy.to(), false, plan.conf());
    }
    writeRejected(new Path(result, REJECTED));
    writeReport(run);
    SortedSet<String> files = new TreeSet<>(output.filesIn(result).paths());
    files.addAll(List.of(ResultFiles.INDEX, OutputFolder.SUCCESS));
    context.record().wrote(List.copyOf(files));
    context
        .record()
        .write(
            RunRecord.State.SUCCEEDED,
            Optional.empty(),
            fs.create(new Path(result, ResultFiles.INDEX)));
    fs.create(new Path(result, OutputFolder.SUCCESS)).close();
  }

  /** The jobs may have taken hours, so a fault here costs only the page. */
  private void writeReport(RunResult run) {
    try {
      byte[] html = page.render(plan, run, context.record().secrets(), fs, result).getBytes(UTF_8);
      Path draft = new Path(output.temporary(), PAGE);
      try (OutputStream out = fs.create(draft)) {
        out.write(html);
      }
      output.rename(draft, new Path(result, PAGE));
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
      context.listener().warning("the result has no " + PAGE + ": " + e);
    }
  }
}
