/**
 * Shows a plan, as text, JSON or a Mermaid chart. Start at {@link
 * io.mrspec.launcher.cli.explain.PlanFormat}. May depend on {@code plan} and {@code engine}.
 */
@NullMarked
package io.mrspec.launcher.cli.explain;

import org.jspecify.annotations.NullMarked;
