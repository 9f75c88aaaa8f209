package io.mrspec.launcher.cli.explain;

import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.plan.SideFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A plan as a flow chart. Nodes are numbered, so that the user's text stands only in labels. */
final class MermaidPlan {
  private final Plan plan;
  private final Wording wording;
  private final Map<String, String> inputNodes = new HashMap<>();
  private final StringJoiner chart = new StringJoiner("\n  ").add("flowchart TD");

  private MermaidPlan(Plan plan) {
    this.plan = plan;
    wording = new Wording(plan);
  }

  static String of(Plan plan) {
    MermaidPlan shown = new MermaidPlan(plan);
    plan.jobs().forEach(shown::job);
    return shown.chart.toString();
  }

  private void job(PlannedJob job) {
    String node = nodeOf(job.name());
    List<String> lines = new ArrayList<>(List.of(job.name()));
    job.sources()
        .forEach(source -> source.mapper().ifPresent(mapper -> lines.add(shortName(mapper))));
    job.parts().values().forEach(part -> lines.add(shortName(part)));
    lines.add("reducers: " + Wording.reducers(job));
    chart.add(node + "[" + label(lines) + "]");
    Set<String> unexplained = new LinkedHashSet<>(job.waitsFor());
    for (int index = 0; index < job.sources().size(); index++) {
      PlannedSource source = job.sources().get(index);
      if (source.from().isEmpty()) {
        chart.add(inputNode(wording.input(job, index)) + " --> " + node);
      }
      source
          .from()
          .forEach(
              from ->
                  edge(
                      nodeOf(from),
                      "-->",
                      source.readsRecords() ? source.types().toString() : "files",
                      node));
      source.from().forEach(unexplained::remove);
    }
    for (SideFile file : job.sideFiles()) {
      if (file instanceof SideFile.Result result) {
        edge(nodeOf(result.job()), "-.->", file.name(), node);
        unexplained.remove(result.job());
      }
    }
    unexplained.forEach(from -> edge(nodeOf(from), "-.->", "counters", node));
    job.entry().repeat().ifPresent(repeat -> edge(node, "-->", Wording.of(repeat), node));
    wording
        .destination(job)
        .ifPresent(
            where -> chart.add(node + " --> " + node + "out[(" + label(List.of(where)) + ")]"));
  }

  private String inputNode(List<String> paths) {
    return inputNodes.computeIfAbsent(
        label(paths.isEmpty() ? List.of("input") : paths),
        label -> {
          String node = "input" + (inputNodes.size() + 1);
          chart.add(node + "[(" + label + ")]");
          return node;
        });
  }

  private void edge(String from, String arrow, String text, String to) {
    chart.add(from + " " + arrow + "|" + label(List.of(text)) + "| " + to);
  }

  private String nodeOf(String job) {
    return "job" + (plan.jobs().stream().map(PlannedJob::name).toList().indexOf(job) + 1);
  }

  private static String shortName(PlannedPart part) {
    return part.role().key() + ": " + part.shortName();
  }

  private static String label(List<String> lines) {
    return lines.stream().map(MermaidPlan::escape).collect(Collectors.joining("<br/>", "\"", "\""));
  }

  /** Whatever could be markup becomes Mermaid's form of a character reference. */
  private static String escape(String text) {
    return Shown.escaped(text)
        .codePoints()
        .mapToObj(
            c ->
                Character.isLetterOrDigit(c) || " .,:-/()".indexOf(c) >= 0
                    ? Character.toString(c)
                    : "#" + c + ";")
        .collect(Collectors.joining());
  }
}
