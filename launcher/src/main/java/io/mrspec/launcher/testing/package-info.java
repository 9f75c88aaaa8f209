/**
 * Runs pipelines on HDFS and YARN inside a JUnit 5 test. Start at {@link
 * io.mrspec.launcher.testing.MiniCluster}. It needs {@code hadoop-minicluster}, {@code
 * mockito-core} and JUnit on the class path, and nothing in the launcher depends on it.
 */
@NullMarked
package io.mrspec.launcher.testing;

import org.jspecify.annotations.NullMarked;
