package io.mrspec.core.spec;

import java.util.OptionalInt;

/** How many reducers a spec asks for: a number, or with none, {@code auto}. */
public record ReducersSpec(OptionalInt count, Location at) {}
