/**
 * What a run leaves for whoever was not there: its status and its log. Read {@code Watch} first.
 * The commands and the Java API share it.
 */
@NullMarked
package io.mrspec.launcher.cli.watch;

import org.jspecify.annotations.NullMarked;
