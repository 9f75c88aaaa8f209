/**
 * Programs as mappers, combiners and reducers, on Hadoop Streaming's own classes. Read {@code
 * CommandParts} first. May depend on {@code job}.
 */
@NullMarked
package io.mrspec.launcher.command;

import org.jspecify.annotations.NullMarked;
