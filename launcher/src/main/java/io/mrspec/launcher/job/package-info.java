/**
 * What a job's configuration says, for the plan, the launcher and the tasks alike: where Hadoop
 * keeps its classes, what tasks are told, and which stages are left to Hadoop. Read {@code
 * PartKeys} first. It depends on {@code core} alone.
 */
@NullMarked
package io.mrspec.launcher.job;

import org.jspecify.annotations.NullMarked;
