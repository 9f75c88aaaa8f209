package io.mrspec.core.expression;

import java.util.List;
import java.util.Optional;

/**
 * An aggregation. The items of {@code by} and the calls' arguments are over the input's columns.
 * The values and {@code having} are over each {@link Item#column} of {@code by} and each {@link
 * AggregateCall#result}.
 */
public record Grouping(
    List<Item> by, List<AggregateCall> calls, List<Item> values, Optional<Expression> having) {}
