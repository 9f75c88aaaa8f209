package io.mrspec.core.spec;

import java.util.Optional;

/** A parameter that a spec declares. With no default it is required. */
public record Parameter(String name, String description, Optional<String> byDefault) {}
