package io.mrspec.launcher.spectest;

import io.mrspec.core.text.Shown;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.collections4.sequence.CommandVisitor;
import org.apache.commons.collections4.sequence.SequencesComparator;

/** The lines that a test expects, against those that it got. */
final class Diff implements CommandVisitor<String> {
  private static final int CONTEXT_LINES = 2;
  private static final int MAX_LINES = 60;

  private final List<String> lines = new ArrayList<>();

  private Diff() {}

  static String of(List<String> expected, List<String> actual) {
    Diff diff = new Diff();
    new SequencesComparator<>(expected, actual).getScript().visit(diff);
    List<String> shown = diff.nearChanges();
    String text =
        "- expected, + actual\n"
            + String.join("\n", shown.subList(0, Math.min(MAX_LINES, shown.size())));
    return text + (shown.size() > MAX_LINES ? "\n..." : "") + hint(expected, actual);
  }

  @Override
  public void visitInsertCommand(String line) {
    lines.add("+ " + Shown.line(line));
  }

  @Override
  public void visitKeepCommand(String line) {
    lines.add("  " + Shown.line(line));
  }

  @Override
  public void visitDeleteCommand(String line) {
    // What was expected stands above what came instead.
    int at = lines.size();
    while (at > 0 && lines.get(at - 1).startsWith("+")) {
      at--;
    }
    lines.add(at, "- " + Shown.line(line));
  }

  private List<String> nearChanges() {
    List<String> shown = new ArrayList<>();
    boolean wasShown = true;
    for (int index = 0; index < lines.size(); index++) {
      List<String> around =
          lines.subList(
              Math.max(0, index - CONTEXT_LINES),
              Math.min(lines.size(), index + CONTEXT_LINES + 1));
      boolean isShown = around.stream().anyMatch(line -> !line.startsWith(" "));
      if (isShown || wasShown) {
        shown.add(isShown ? lines.get(index) : "  ...");
      }
      wasShown = isShown;
    }
    return shown;
  }

  /** Names the differences that are hard to see. */
  private static String hint(List<String> expected, List<String> actual) {
    if (withoutSpace(expected).equals(withoutSpace(actual))) {
      return "\nOnly white space differs. Cells are separated by a tab: \"a\\t1\", in double quotes.";
    }
    return expected.stream().sorted().toList().equals(actual.stream().sorted().toList())
        ? "\nOnly the order of the lines differs."
        : "";
  }

  private static List<String> withoutSpace(List<String> lines) {
    return lines.stream().map(line -> line.replace("\\t", "").replaceAll("\\s", "")).toList();
  }
}
