package io.mrspec.core.spec;

import java.util.Optional;

/**
 * A parameter that a spec declares. With no default it is required.
 *
 * @param variable the environment variable that gives its value, unless the user does
 */
public record Parameter(
    String name, String description, Optional<String> byDefault, Optional<String> variable) {}
