/**
 * From a spec and the catalogue to a typed plan, with every mistake that needs no run. Start at
 * {@link io.mrspec.launcher.plan.Planner}. It knows nothing of tasks or the engine.
 */
@NullMarked
package io.mrspec.launcher.plan;

import org.jspecify.annotations.NullMarked;
