package io.mrspec.core.format;

/** Judges a line before its fields are read. It must keep nothing: first lines come twice. */
public interface LineRule {
  /** What becomes of a line. */
  enum Verdict {
    READ,
    /** It is of no interest. */
    SKIP,
    /** It is left out, and counted as a missing value. */
    MISSING
  }

  /** Throw a {@link io.mrspec.core.row.BadRowException} to make it a bad record. */
  Verdict judge(Line line);
}
