/**
 * The command line: one class for each command. Start at {@link io.mrspec.launcher.cli.Main}.
 * Nothing depends on it.
 */
@NullMarked
package io.mrspec.launcher.cli;

import org.jspecify.annotations.NullMarked;
