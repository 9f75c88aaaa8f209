/**
 * The pieces of messages and settings that every module shares. Start at {@link
 * io.mrspec.core.text.Shown}. Depends on no other package.
 */
@NullMarked
package io.mrspec.core.text;

import org.jspecify.annotations.NullMarked;
