/**
 * The start jar, which the start script makes once and puts first on the class path: files of the
 * libraries, in forms that mean the same and are quicker to load. Read {@code StartJar} first. No
 * other package depends on it, and a run without it is only slower.
 */
@NullMarked
package io.mrspec.launcher.start;

import org.jspecify.annotations.NullMarked;
