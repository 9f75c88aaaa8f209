package io.mrspec.launcher.cli.report;

/** Where a run's lines and progress go. Its caller lets in one thread at a time. */
interface Display {
  void print(String line);

  /** Called many times a second for each running job. */
  void show(JobProgress job);

  /** The job has ended. */
  void remove(String label);
}
