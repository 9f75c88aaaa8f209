/**
 * From a plain {@code JobConf} to a running Hadoop job: splits, hosts, side files and shipping.
 * Read {@code Submission} first. It may depend on the runtime, and knows no plan or spec.
 */
@NullMarked
package io.mrspec.launcher.submit;

import org.jspecify.annotations.NullMarked;
