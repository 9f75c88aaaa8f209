package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.input.ObjectEmitter;
import java.io.IOException;

/** Runs the job's combiner over sorted records. The task's wrapper supplies it. */
public interface Combine {
  void run(RecordCursor sorted, ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException;
}
