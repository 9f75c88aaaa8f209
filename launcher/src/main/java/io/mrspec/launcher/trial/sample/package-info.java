/**
 * Runs a job's real classes in the launcher, on a little of its input, and leaves no trace. Key
 * ranges, checks and previews share it. Start at {@link
 * io.mrspec.launcher.trial.sample.SampleChain}. May depend on {@code job}, {@code plan}, {@code
 * task} and {@code engine}.
 */
@NullMarked
package io.mrspec.launcher.trial.sample;

import org.jspecify.annotations.NullMarked;
