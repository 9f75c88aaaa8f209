package io.mrspec.core.input;

import java.io.IOException;

/** A file that can't be used, though not damaged. The message goes on from the file's name. */
final class UnfitFileException extends IOException {
  UnfitFileException(String message) {
    super(message);
  }
}
