/** What a run tells its caller. Read {@code RunResult} first. It prints nothing. */
@NullMarked
package io.mrspec.launcher.report;

import org.jspecify.annotations.NullMarked;
