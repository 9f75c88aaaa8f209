/**
 * Watches calls in the user's classes, so that no task ends the process and no sample touches
 * anything outside its own folder. Start at {@link
 * io.mrspec.launcher.usercode.guard.WatchingLoader}; the calls are listed in this package's two
 * resources. Depends on no other package of ours.
 */
@NullMarked
package io.mrspec.launcher.usercode.guard;

import org.jspecify.annotations.NullMarked;
