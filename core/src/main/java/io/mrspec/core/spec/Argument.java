package io.mrspec.core.spec;

import java.util.Optional;

/**
 * The value that a parameter has in one reading of a spec.
 *
 * @param value its very pieces become those of whatever it feeds
 * @param variable the environment variable that the spec names for it
 * @param isMarkedSecret the spec says {@code secret: true}
 * @param isOwn it belongs to the spec itself, and not to one that is used
 */
public record Argument(
    String name, Template value, Optional<String> variable, boolean isMarkedSecret, boolean isOwn) {
  public String text() {
    return value.known();
  }
}
