package io.mrspec.launcher.cli.watch;

import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.run.RunListener;
import java.util.List;
import java.util.Optional;

/** Tells two listeners of everything. */
public class BothListeners implements RunListener {
  private final List<RunListener> both;

  public BothListeners(RunListener first, RunListener second) {
    both = List.of(first, second);
  }

  @Override
  public void warning(String message) {
    both.forEach(each -> each.warning(message));
  }

  @Override
  public void note(String message) {
    both.forEach(each -> each.note(message));
  }

  @Override
  public void remark(String message) {
    both.forEach(each -> each.remark(message));
  }

  @Override
  public void mapsOnly(String label) {
    both.forEach(each -> each.mapsOnly(label));
  }

  @Override
  public void started(String label, String id, long inputBytes, Optional<String> trackingUrl) {
    both.forEach(each -> each.started(label, id, inputBytes, trackingUrl));
  }

  @Override
  public void progress(String label, float map, float reduce) {
    both.forEach(each -> each.progress(label, map, reduce));
  }

  @Override
  public void finished(JobResult job) {
    both.forEach(each -> each.finished(job));
  }
}
