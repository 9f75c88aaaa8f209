/**
 * The Java API: {@link io.mrspec.launcher.Pipeline} loads, checks and runs a spec. The packages
 * below it are the launcher's own, apart from the results in {@code report} and {@code testing}.
 */
@NullMarked
package io.mrspec.launcher;

import org.jspecify.annotations.NullMarked;
