/**
 * What a run prints: progress, the summary and the HTML page. Read {@code ConsoleListener} first.
 * It may depend on {@code report} and {@code plan}.
 */
@NullMarked
package io.mrspec.launcher.cli.report;

import org.jspecify.annotations.NullMarked;
