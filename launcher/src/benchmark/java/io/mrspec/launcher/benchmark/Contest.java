package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A job that mrspec, DuckDB and Polars each do. {@code peers.py} knows it by its label. */
interface Contest {
  String name();

  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Folders, which are written unless they are there already. */
  List<File> inputs(Race race) throws IOException, InterruptedException;

  List<String> arguments(List<File> inputs, File result) throws IOException;

  void requireSame(File ours, File theirs) throws IOException;
}
