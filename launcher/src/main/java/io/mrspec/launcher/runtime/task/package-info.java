/**
 * What runs inside a task: the wrappers around every mapper, reducer and format. Start at {@link
 * io.mrspec.launcher.runtime.task.MapperHost}. May depend on {@code engine}, and on no library that
 * a cluster lacks.
 */
@NullMarked
package io.mrspec.launcher.runtime.task;

import org.jspecify.annotations.NullMarked;
