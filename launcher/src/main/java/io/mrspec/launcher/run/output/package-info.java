/**
 * The output folder or file, and the hidden folders in which a run works: locking, publishing
 * whole, and mending what a dead run left. Start at {@link
 * io.mrspec.launcher.run.output.OutputFolder}. Depends on {@code core} alone.
 */
@NullMarked
package io.mrspec.launcher.run.output;

import org.jspecify.annotations.NullMarked;
