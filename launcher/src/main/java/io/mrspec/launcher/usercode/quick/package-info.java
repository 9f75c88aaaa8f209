/**
 * Quicker ways to do what most mappers and {@code Writable}s ask of Java and Hadoop, each with just
 * the same effect. Start at {@link io.mrspec.launcher.usercode.quick.QuickCalls}, which puts them
 * into a task's classes. Depends on {@code core} and {@code guard}.
 */
@NullMarked
package io.mrspec.launcher.usercode.quick;

import org.jspecify.annotations.NullMarked;
