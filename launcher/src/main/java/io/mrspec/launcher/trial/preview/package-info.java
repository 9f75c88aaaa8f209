/**
 * Shows a sample's records at each stage of each job. Start at {@link
 * io.mrspec.launcher.trial.preview.Preview}. It may depend on {@code sample} and what that does.
 */
@NullMarked
package io.mrspec.launcher.trial.preview;

import org.jspecify.annotations.NullMarked;
