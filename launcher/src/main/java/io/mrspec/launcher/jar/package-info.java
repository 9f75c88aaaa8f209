/**
 * Runs a program's own driver, as {@code hadoop jar} does, and gives each job that it submits to
 * the checks and to {@code submit}. Read {@code Driver} first, then {@code DriverJob}. It may
 * depend on every package of the launcher but {@code cli}.
 */
@NullMarked
package io.mrspec.launcher.jar;

import org.jspecify.annotations.NullMarked;
