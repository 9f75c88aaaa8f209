/**
 * The laws that a job's classes must keep, one class each, tried on a sample. Start at {@link
 * io.mrspec.launcher.trial.check.Checks}. It may depend on {@code sample} and what that does.
 */
@NullMarked
package io.mrspec.launcher.trial.check;

import org.jspecify.annotations.NullMarked;
