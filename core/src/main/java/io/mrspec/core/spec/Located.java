package io.mrspec.core.spec;

/** A value of a spec, with its line. */
public record Located<T>(T value, Location at) {}
