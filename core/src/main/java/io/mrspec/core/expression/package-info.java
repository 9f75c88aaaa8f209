/**
 * SQL expressions, typed against some columns and evaluated a batch at a time. Start at {@link
 * io.mrspec.core.expression.Scope}. A plugin needs only {@link
 * io.mrspec.core.expression.RowFunction}.
 */
@NullMarked
package io.mrspec.core.expression;

import org.jspecify.annotations.NullMarked;
