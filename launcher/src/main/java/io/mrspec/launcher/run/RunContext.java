package io.mrspec.launcher.run;

import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.run.output.RunOutput;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.submit.Shipment;
import io.mrspec.launcher.trial.sample.KeySamples;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** What the jobs of one run share. */
final class RunContext {

  private final RunOutput output;
  private final Scratch scratch;
  private final RunListener listener;
  private final int jobsAtOnce;
  private final Checkpoints checkpoints;
  private final Shipment shipment;
  private final KeySamples keySamples;
  private final RunRecord record;
  private final BadRecords badRecords;
  private final FinishedJobs finished;
  private final Set<String> notes = new LinkedHashSet<>();

  RunContext(
      Plan plan,
      RunOutput output,
      Scratch scratch,
      RunListener listener,
      int jobsAtOnce,
      KeySamples keySamples,
      RunRecord record)
      throws IOException {
    this.record = record;
    badRecords = new BadRecords(plan);
    this.keySamples = keySamples;
    finished = new FinishedJobs(plan);
    this.output = output;
    this.scratch = scratch;
    this.listener = listener;
    this.jobsAtOnce = jobsAtOnce;
    checkpoints = new Checkpoints(output, plan.request().has(Request.Flag.RESUME));
    shipment = new Shipment(plan.installed(), new Path(output.temporary(), "shipped"), scratch);
  }

  RunOutput output() {
    return output;
  }

  Scratch scratch() {
    return scratch;
  }

  RunListener listener() {
    return listener;
  }

  int jobsAtOnce() {
    return jobsAtOnce;
  }

  Checkpoints checkpoints() {
    return checkpoints;
  }

  KeySamples keySamples() {
    return keySamples;
  }

  Shipment shipment() {
    return shipment;
  }

  RunRecord record() {
    return record;
  }

  BadRecords badRecords() {
    return badRecords;
  }

  FinishedJobs finished() {
    return finished;
  }

  void add(FinishedJob job) {
    badRecords.add(job);
    record.add(job.result());
    finished.add(job);
  }

  synchronized void note(String unmasked) {
    String message = record.secrets().mask(unmasked);
    if (notes.add(message)) {
      listener.note(message);
    }
  }

  synchronized List<String> notes() {
    return List.copyOf(notes);
  }
}
