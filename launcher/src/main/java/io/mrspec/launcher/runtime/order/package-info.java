/**
 * Reads the code of a comparator or of a key's {@code compareTo}, and where that proves an order by
 * fields, gives the keys sort bytes. Start at {@link io.mrspec.launcher.runtime.order.OrderProof}.
 */
@NullMarked
package io.mrspec.launcher.runtime.order;

import org.jspecify.annotations.NullMarked;
