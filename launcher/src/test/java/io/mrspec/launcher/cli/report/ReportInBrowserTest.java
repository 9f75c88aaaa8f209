package io.mrspec.launcher.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mrspec.launcher.Workbench;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a report in Chromium, inside a page whose script measures it at two widths. */
class ReportInBrowserTest {
  private static final String MARKUP = "<img/src=x>\"'</td><script>document.title=1</script>";

  private static final String SPEC =
      """
      name: words
      description: <img src=x>
      jobs:
        - {name: count, mapper: words, reducer: sum, partitioner: by-letter}
        - {name: copy, reducers: 0, publish: copied}
        - {name: again, from: count, reducer: sum, publish: counted}
        - {name: lines, input: in.txt, mapper: fixtures.report.CountingMapper, publish: lines}
      """;

  private static final String PROBE =
      """
      <!doctype html><meta charset="utf-8">
      <iframe src="out/_report.html" width="1200"></iframe>
      <iframe src="out/_report.html" width="340"></iframe>
      <script>
      onload = () => document.body.textContent = [...document.querySelectorAll("iframe")].map(frame => {
        const page = frame.contentDocument, root = page.documentElement;
        const all = selector => [...page.querySelectorAll(selector)];
        const box = element => element.getBoundingClientRect();
        const nodeAt = y => all(".node").find(node => box(node).top < y && y < box(node).bottom);
        const name = node => node.querySelector("a").textContent;
        const fill = bar => frame.contentWindow.getComputedStyle(bar).backgroundImage.match(/[\\d.]+%/);
        return [
          "width " + frame.width,
          "overflows " + (root.scrollWidth > root.clientWidth),
          "injected " + all("img, script").length,
          "beside " + (box(all(".result")[0]).left > box(all(".graph")[0]).right),
          "arrows " + all(".follows").map(name),
          "edges " + all(".edge").map(edge => [box(edge).top, box(edge).bottom].map(nodeAt).map(name).join(" to ")),
          "reducers " + all("#job-0 .reducers i").map(fill),
          "markup shown " + all("td").filter(cell => cell.textContent.endsWith("=1</" + "script>")).length,
        ].join("; ");
      }).join("\\n");
      </script>
      """;

  @Test
  void drawsTheGraphAndBarsWideAndNarrowAndKeepsMarkupAsText(@TempDir File folder)
      throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(bin -> new File(bin, "chromium").canExecute()),
        "chromium is not on the path");
    Workbench bench = new Workbench(folder.toPath());
    String input = bench.write("in.txt", "a\na\na\na\nh\nh\n" + MARKUP + "\n" + "z".repeat(500));
    bench.pipeline(bench.write("spec.yaml", SPEC)).input(input).run();
    bench.write("probe.html", PROBE);

    String facts = dumpDom(new File(folder, "probe.html"));

    String rest = "; arrows copy; edges count to again; reducers 100%,50%,0%,50%; markup shown 4";
    assertThat(facts)
        .contains("width 1200; overflows false; injected 0; beside true" + rest)
        .contains("width 340; overflows false; injected 0; beside false" + rest);
  }

  private static String dumpDom(File page) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--allow-file-access-from-files",
                "--user-data-dir=" + new File(page.getParentFile(), "profile"),
                "--dump-dom",
                page.toURI().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    File dom = new File(page.getParentFile(), "dom.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("Chromium ended").isTrue();
    } finally {
      browser.destroyForcibly();
    }
    return Files.readString(dom.toPath());
  }
}
