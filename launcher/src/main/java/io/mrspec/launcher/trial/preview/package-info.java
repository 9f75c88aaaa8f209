/**
 * Shows a sample's records at each stage of each job. Start at {@link
 * io.mrspec.launcher.trial.preview.Preview}. May depend on {@code sample}, {@code explain} and what
 * they depend on.
 */
@NullMarked
package io.mrspec.launcher.trial.preview;

import org.jspecify.annotations.NullMarked;
