/**
 * The graph of a plan's jobs: rounds, checkpoints and the published result. Read {@code
 * PipelineRun} first. It may depend on every package of the launcher but {@code cli}.
 */
@NullMarked
package io.mrspec.launcher.run;

import org.jspecify.annotations.NullMarked;
