/**
 * Loads the user's classes, and puts their failures into words, for the plan and the tasks alike.
 * Read {@code UserClassLoader} first, then {@code TaskLoaders}. It depends on {@code job}.
 */
@NullMarked
package io.mrspec.launcher.usercode;

import org.jspecify.annotations.NullMarked;
