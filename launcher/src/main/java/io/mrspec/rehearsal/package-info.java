/**
 * A program that stands for the user's own while the class-data archive is made. It lies outside
 * the launcher's packages, so that it is loaded and checked as user code. Read {@code LineCount}.
 */
@NullMarked
package io.mrspec.rehearsal;

import org.jspecify.annotations.NullMarked;
