/**
 * What a run tells: progress, the summary and the HTML page. Start at {@link
 * io.mrspec.launcher.report.RunResult}. May depend on {@code plan} and {@code task}.
 */
@NullMarked
package io.mrspec.launcher.report;

import org.jspecify.annotations.NullMarked;
