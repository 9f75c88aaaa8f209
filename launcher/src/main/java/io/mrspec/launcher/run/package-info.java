/**
 * From a plan to Hadoop jobs and a published result. Start at {@link
 * io.mrspec.launcher.run.PipelineRun}. May depend on every package of the launcher but {@code
 * check} and {@code cli}.
 */
@NullMarked
package io.mrspec.launcher.run;

import org.jspecify.annotations.NullMarked;
