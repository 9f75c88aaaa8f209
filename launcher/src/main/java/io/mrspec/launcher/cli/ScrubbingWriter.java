package io.mrspec.launcher.cli;

import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.io.Writer;
import java.util.function.UnaryOperator;

/** Passes text on, less secrets and whatever a terminal would take as a command. */
final class ScrubbingWriter extends Writer {
  private final Writer out;

  private final UnaryOperator<String> mask;

  ScrubbingWriter(Writer out, UnaryOperator<String> mask) {
    this.mask = mask;
    this.out = out;
  }

  @Override
  public void write(char[] characters, int from, int length) throws IOException {
    out.write(Shown.text(mask.apply(new String(characters, from, length))));
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
