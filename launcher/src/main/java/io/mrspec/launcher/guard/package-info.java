/**
 * Changes calls in the user's classes as they are loaded: so that no task ends the process, and no
 * sample touches anything outside its own folder.
 */
@NullMarked
package io.mrspec.launcher.guard;

import org.jspecify.annotations.NullMarked;
