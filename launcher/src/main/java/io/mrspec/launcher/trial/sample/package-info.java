/**
 * Runs a job's real classes in the launcher, on a little of its input, and leaves no trace. Key
 * ranges, checks and previews share it. Read {@code SampleChain} first. It may depend on {@code
 * prepare} and on all that that does.
 */
@NullMarked
package io.mrspec.launcher.trial.sample;

import org.jspecify.annotations.NullMarked;
