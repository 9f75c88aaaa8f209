package io.mrspec.launcher.cli.explain;

import io.mrspec.launcher.plan.Plan;

/** The ways in which a plan can be shown. */
public enum PlanFormat {
  TEXT,
  JSON,
  MERMAID;

  public String show(Plan plan) {
    return switch (this) {
      case TEXT -> TextPlan.of(plan);
      case JSON -> JsonPlan.of(plan);
      case MERMAID -> MermaidPlan.of(plan);
    };
  }
}
