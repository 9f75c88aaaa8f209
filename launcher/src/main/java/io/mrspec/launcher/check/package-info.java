/**
 * What the checks tell their caller. Read {@code CheckResult} first. The laws are in {@code trial}.
 */
@NullMarked
package io.mrspec.launcher.check;

import org.jspecify.annotations.NullMarked;
