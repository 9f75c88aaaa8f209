/**
 * The laws that a job's classes must keep, one class each, tried on a sample. Start at {@link
 * io.mrspec.launcher.trial.check.Checks}. May depend on {@code sample} and what that depends on;
 * {@code run} must not depend on it.
 */
@NullMarked
package io.mrspec.launcher.trial.check;

import org.jspecify.annotations.NullMarked;
