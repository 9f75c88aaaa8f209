/**
 * Shows a plan, as text, JSON or a Mermaid chart. Start at {@link
 * io.mrspec.launcher.explain.PlanFormat}. May depend on {@code plan} and {@code engine}.
 */
@NullMarked
package io.mrspec.launcher.explain;

import org.jspecify.annotations.NullMarked;
